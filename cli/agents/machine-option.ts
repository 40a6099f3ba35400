export interface OnMachine {
  machine?: string;
}

export const machineFlag = ["--machine <name>", "on that machine, and not on this one"] as const;
