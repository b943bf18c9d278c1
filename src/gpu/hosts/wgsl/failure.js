/** A failure that is reported by its message alone, and ends the program with `status`. */
export class Failure extends Error {
  status = 1;
}

/** A fault in the command line. */
export class Refusal extends Failure {
  status = 2;
}
