import type { Fault } from './fault.ts';
import { LIGHT_FAULTS } from './lights.ts';
import { MATERIAL_FAULTS } from './materials.ts';
import { PATH_FAULTS } from './paths.ts';
import { SURFACE_FAULTS } from './surfaces.ts';

export const FAULTS: readonly Fault[] = [...MATERIAL_FAULTS, ...LIGHT_FAULTS, ...SURFACE_FAULTS, ...PATH_FAULTS];
