import { type CheckResult, runCheck, type Task } from '../src/verify/catalog.ts';

export default async function runBatch(tasks: readonly Task[]): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const task of tasks) results.push(await runCheck(task));
  return results;
}
