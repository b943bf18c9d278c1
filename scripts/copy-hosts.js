// The templates of exported host programs ship beside the code that reads them.

import { cpSync } from 'node:fs';

cpSync('src/gpu/hosts', 'dist/src/gpu/hosts', { recursive: true });
cpSync('src/mitsuba/python', 'dist/src/mitsuba/python', { recursive: true });
