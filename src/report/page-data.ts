import type { Rectangle } from '../render/options.ts';

/** What the report hands to its script. Each string comes from `packFloats`. */
export interface PageData {
  readonly width: number;
  readonly height: number;
  readonly reference: string;
  readonly candidate: string;
  readonly flip?: string;
  readonly significance?: {
    readonly width: number;
    readonly height: number;
    readonly spacing: number;
    readonly strength: string;
  };
  /** Regions to outline. The inspector starts in the first. */
  readonly outlines: readonly Rectangle[];
}
