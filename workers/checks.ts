import { type CheckResult, runCheck, type Task } from '../src/verify/catalog.ts';

export default function runTask(task: Task): Promise<CheckResult> {
  return runCheck(task);
}
