export const workflowTables = "";
