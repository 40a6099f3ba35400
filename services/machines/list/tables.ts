export const machineTables = "";
