export const taskTables = "";
