import { describePlace, InputError, type Place } from '../../io/input-error.ts';

export interface MeshOptions {
  /** Replaces unsupported features by stand-ins, instead of refusing them. */
  readonly approximate: boolean;
  /** The scene overrides the materials, so the file's own are neither read nor refused. */
  readonly geometryOnly: boolean;
  /** Refuses nothing, so that all that is unsupported can be listed at once. The result is not to be rendered. */
  readonly survey?: boolean;
}

/** The one gate for features that would change the image and are not supported. */
export class StandIns {
  readonly sentences: string[] = [];
  /** In a survey, the features that have no stand-in. */
  readonly refusals: string[] = [];
  readonly hints: string[] = [];
  readonly geometryOnly: boolean;
  readonly approximate: boolean;
  private readonly survey: boolean;

  constructor({ approximate, geometryOnly, survey = false }: MeshOptions) {
    this.approximate = approximate || survey;
    this.survey = survey;
    this.geometryOnly = geometryOnly;
  }

  /** Returns only if the user has opted in. `problem` and `standIn` are both clauses. */
  use(problem: string, standIn: string, place: Place): void {
    if (!this.approximate) throw new InputError(`${problem}; with --approximate, ${standIn}`, place);
    this.sentences.push(`${describePlace(place)}: ${problem}; ${standIn}.`);
  }

  /** For a feature with no stand-in. Returns only in a survey, where the caller goes on without it. */
  refuse(problem: string, place: Place): void {
    if (!this.survey) throw new InputError(problem, place);
    this.refusals.push(`${describePlace(place)}: ${problem}.`);
  }

  /** Notes something that is not followed, because it does not change the image that renderers converge to. */
  hint(clause: string, place: Place): void {
    this.hints.push(`${describePlace(place)}: ${clause}.`);
  }
}
