export const linkTables = "";
