import { describePlace, InputError, type Place } from '../../io/input-error.ts';

export interface MeshOptions {
  /** Replaces unsupported features by stand-ins, instead of refusing them. */
  readonly approximate: boolean;
  /** The scene overrides the materials, so the file's own are neither read nor refused. */
  readonly geometryOnly: boolean;
}

/** The one gate for features that would change the image and are not supported. */
export class StandIns {
  readonly sentences: string[] = [];
  readonly geometryOnly: boolean;
  private readonly approximate: boolean;

  constructor({ approximate, geometryOnly }: MeshOptions) {
    this.approximate = approximate;
    this.geometryOnly = geometryOnly;
  }

  /** Returns only if the user has opted in. `problem` and `standIn` are both clauses. */
  use(problem: string, standIn: string, place: Place): void {
    if (!this.approximate) throw new InputError(`${problem}; with --approximate, ${standIn}`, place);
    this.sentences.push(`${describePlace(place)}: ${problem}; ${standIn}.`);
  }
}
