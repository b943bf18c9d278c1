/** What another format cannot match. Each problem is refused, or listed once, at the first place that has it. */

import type { Place } from '../io/input-error.ts';
import { StandIns } from '../scene/import/stand-ins.ts';
import type { Scene } from '../scene/scene.ts';

/** Returns only if the user accepts stand-ins. Both arguments are clauses. */
export type StandIn = (problem: string, standIn: string) => void;

export class Losses {
  private readonly scene: Scene;
  private readonly standIns: StandIns;
  private readonly reported: Set<string> = new Set();

  constructor(scene: Scene, approximate: boolean) {
    this.scene = scene;
    this.standIns = new StandIns({ approximate, geometryOnly: false });
  }

  /** The scene's own come first. */
  get sentences(): string[] {
    return [...this.scene.approximations, ...this.standIns.sentences];
  }

  readonly at = (place: Place = { file: this.scene.file }): StandIn => {
    return (problem: string, standIn: string): void => {
      if (!this.reported.has(problem)) this.standIns.use(problem, standIn, place);
      this.reported.add(problem);
    };
  };
}
