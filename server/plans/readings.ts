import type { PlanInputs } from '../planner/inputs';

/** A value that was measured, and how. */
export interface Reading<Value> {
  value: Value;
  note: string;
}

export type Readings<Group extends 'workload' | 'site'> = {
  [Key in keyof PlanInputs[Group]]?: Reading<NonNullable<PlanInputs[Group][Key]>>;
};

export function reading<Value>(value: Value | undefined, note: string): Reading<Value> | undefined {
  return value === undefined ? undefined : { value, note };
}

export const rounded = (value: number): number => Number(value.toPrecision(4));
