export const browserTables = "";
