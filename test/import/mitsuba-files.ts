/** Small Mitsuba scenes that lean on its defaults, and the files that they name. */

import { deflateSync } from 'node:zlib';
import { encodePfm } from '../../src/image/pfm.ts';

function image(width, height, colorAt) {
  const pixels = new Float32Array(3 * width * height).map(
    (_, at) => colorAt(Math.floor(at / 3) % width, Math.floor(at / 3 / width))[at % 3],
  );
  return encodePfm({ width, height, pixels });
}

/** A 24-bit BMP of 4x4 texels. */
function bytesImage() {
  const bytes = Buffer.alloc(54 + 48);
  bytes.write('BM');
  for (const [at, value] of [
    [2, 102],
    [10, 54],
    [14, 40],
    [18, 4],
    [22, 4],
    [26, 0x180001],
    [34, 48],
  ])
    bytes.writeUInt32LE(value, at);
  for (let at = 0; at < 48; at++) bytes[54 + at] = 30 + ((at * 53) % 200);
  return bytes;
}

const ROOF = {
  positions: [-1, -1, 0, 0.3, -1, 0.3, 1, -1, 0, -1, 1, 0, 0.3, 0.6, 0.4, 1, 1, 0],
  uvs: [0, 0, 0.6, 0, 1, 0, 0, 1, 0.6, 0.8, 1, 1],
  indices: [0, 1, 4, 0, 4, 3, 1, 2, 5, 1, 5, 4],
};

function rows(values, width) {
  return Array.from({ length: values.length / width }, (_, row) => values.slice(width * row, width * (row + 1)));
}

function obj({ positions, uvs, indices }, normal = '') {
  const corner = (index) => `${index + 1}/${index + 1}${normal && '/1'}`;
  return [
    ...rows(positions, 3).map((row) => `v ${row.join(' ')}`),
    ...rows(uvs, 2).map((row) => `vt ${row.join(' ')}`),
    normal,
    ...rows(indices, 3).map((row) => `f ${row.map(corner).join(' ')}`),
    '',
  ].join('\n');
}

function ply({ positions, uvs, indices }) {
  return [
    `ply\nformat ascii 1.0\nelement vertex ${positions.length / 3}`,
    ...[...'xyzuvrgb'].map((name) => `property float ${name}`),
    `element face ${indices.length / 3}\nproperty list uchar int vertex_indices\nend_header`,
    ...rows(positions, 3).map((row, at) => [...row, ...rows(uvs, 2)[at], at / 5, 0.5, at % 2].join(' ')),
    ...rows(indices, 3).map((row) => `3 ${row.join(' ')}`),
    '',
  ].join('\n');
}

const bytesOf = (...arrays) =>
  Buffer.concat(arrays.map((array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength)));

/** Version 4, in single and double precision by turns. `pack` stands for zlib. */
export function serialized(meshes, pack = deflateSync) {
  const parts = meshes.map(({ positions, uvs, indices, vertices = positions.length / 3 }, number) => {
    const [Floats, flags] = number % 2 ? [Float64Array, 0x2002] : [Float32Array, 0x1002];
    const counts = BigUint64Array.of(BigInt(vertices), BigInt(indices.length / 3));
    const body = bytesOf(
      Uint32Array.of(flags),
      Buffer.from('roof\0'),
      counts,
      Floats.from(positions),
      Floats.from(uvs),
      Uint32Array.from(indices),
    );
    return bytesOf(Uint16Array.of(0x041c, 4), pack(body));
  });
  const starts = parts.map((_, number) => BigInt(bytesOf(...parts.slice(0, number)).length));
  return bytesOf(...parts, BigUint64Array.from(starts), Uint32Array.of(parts.length));
}

export const TRIANGLE = { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], uvs: [0, 0, 1, 0, 0, 1], indices: [0, 1, 2] };

export const ASSETS = {
  'colors.pfm': image(3, 4, (x, y) => [0.1 + 0.4 * x, 0.1 + 0.25 * y, x === y ? 0.9 : 0.2]),
  'sky.pfm': image(6, 4, (x, y) => [0.3 + 0.3 * x, 1.5 - 0.4 * y, x === 1 ? 2 : 0.4]),
  'normals.pfm': image(2, 2, (x, y) => [0.55 + 0.1 * x, 0.7 - 0.05 * y, 0.9]),
  'bytes.bmp': bytesImage(),
  'roof.obj': obj(ROOF),
  'folded.obj': obj({ ...ROOF, uvs: [0, 0, 1, 0, 0, 0, 0, 1, 1, 1, 0, 1] }),
  'backwards.obj': obj({ ...TRIANGLE, indices: [0, 2, 1] }, 'vn 0 0 1'),
  'roof.ply': ply(ROOF),
  'two.serialized': serialized([TRIANGLE, ROOF]),
  'part.xml':
    '<scene version="3.0.0"><default name="tint" value="0.9 0.1 0.1"/><bsdf type="diffuse" id="included"><rgb name="reflectance" value="$tint"/></bsdf></scene>',
};

export const value = (kind, name, text) => `<${kind} name="${name}" value="${text}"/>`;
export const plugin = (tag, type, ...content) => `<${tag} type="${type}">${content.join('\n')}</${tag}>`;
export const bsdf = (type, ...content) => plugin('bsdf', type, ...content);
export const shape = (type, ...content) => plugin('shape', type, ...content);
export const file = (name) => value('string', 'filename', name);
export const toWorld = (...steps) => `<transform name="to_world">${steps.join('')}</transform>`;
export const scene = (...content) => `<scene version="3.0.0">\n${content.join('\n')}\n</scene>`;

const texture = (name, type, ...content) => `<texture name="${name}" type="${type}">${content.join('')}</texture>`;
const bitmap = (name, source, ...content) => texture(name, 'bitmap', file(source), ...content);
const [MIRROR, FLIP, FLAT] = [
  '<scale x="-1"/>',
  value('boolean', 'flip_normals', true),
  value('boolean', 'face_normals', true),
];
const [BEHIND, TILT] = ['<rotate y="1" angle="160"/>', '<rotate x="1" angle="-70"/>'];
const EYE = '<lookat origin="0.3, 0.5, 9" target="0, 0, 0" up="0.1, 1, 0"/>';
const SKY = plugin('emitter', 'envmap', file('sky.pfm'), toWorld('<rotate value="0.6 0.8 0" angle="40"/>'));
const SUN = plugin('emitter', 'directional', value('vector', 'direction', '-1 -2 -3'), value('rgb', 'irradiance', 3));
const PICTURE = bsdf('diffuse', bitmap('reflectance', 'colors.pfm'));
const RED = bsdf('diffuse', value('rgb', 'reflectance', '0.8 0.2 0.1'));
const UNSHADOWED = value('boolean', 'use_shadowing_function', false);
const embossed = (inner) =>
  bsdf('normalmap', bitmap('normalmap', 'normals.pfm', value('boolean', 'raw', true)), UNSHADOWED, inner);
const bumpy = (inner) =>
  bsdf('bumpmap', bitmap('heights', 'colors.pfm'), value('float', 'scale', 0.2), UNSHADOWED, inner);

function sensor(type = 'perspective', content = toWorld(EYE), integrator = plugin('integrator', 'path')) {
  const size = [value('integer', 'width', 112), value('integer', 'height', 84)];
  return integrator + plugin('sensor', type, content, plugin('film', 'hdrfilm', ...size));
}

/** Up to twelve shapes, side by side. Each is its type, its steps and its content. */
function grid(...cells) {
  return cells
    .map(([type, steps, ...content], at) => {
      const place = `<scale value="0.62"/><translate x="${1.5 * (at % 4) - 2.25}" y="${1.5 - 1.5 * Math.floor(at / 4)}"/>`;
      return shape(type, toWorld(steps, place), ...content);
    })
    .join('\n');
}

const balls = (...bsdfs) => grid(...bsdfs.map((each) => ['sphere', '', each]));
const bothSides = (...bsdfs) =>
  grid(
    ...bsdfs.flatMap((each) => [
      ['rectangle', '', each],
      ['rectangle', BEHIND, each],
    ]),
  );
const WALL = shape('rectangle', toWorld('<scale value="3"/><translate z="-1"/>'), PICTURE);

/** Mitsuba's bump maps are black on a mirrored rectangle or cube, so those can be left unmirrored. */
function everyShape(surface, mirror = MIRROR) {
  return grid(
    ['rectangle', '', surface],
    ['rectangle', mirror, surface],
    ['rectangle', BEHIND, FLIP, surface],
    ['cube', `<scale value="0.7"/><rotate value="0.8 0.6 0" angle="50"/>`, surface],
    ['cube', `<scale value="0.7"/><rotate value="0.6 -0.8 0" angle="200"/>${mirror}`, surface],
    ['sphere', TILT, surface],
    ['sphere', TILT + MIRROR, FLIP, surface],
    ['disk', '<scale y="0.7"/>', surface],
    ['disk', MIRROR + BEHIND, FLIP, surface],
    ['cylinder', TILT, surface],
    [
      'cylinder',
      MIRROR,
      value('point', 'p0', '-0.5 -0.6 0'),
      value('point', 'p1', '0.5 0.6 -0.3'),
      value('float', 'radius', 0.6),
      surface,
    ],
    ['obj', '', file('folded.obj'), FLAT, surface],
  );
}

export const SCENES = {
  'default BSDFs, named indices and metals': scene(
    sensor(),
    SKY,
    balls(
      '',
      ...[
        'diffuse',
        'conductor',
        'roughconductor',
        'dielectric',
        'roughdielectric',
        'thindielectric',
        'plastic',
        'roughplastic',
      ].map((type) => bsdf(type)),
      bsdf('conductor', value('string', 'material', 'Au')),
      bsdf(
        'roughconductor',
        value('string', 'material', 'TiN_palik'),
        value('string', 'distribution', 'ggx'),
        value('float', 'alpha_u', 0.05),
        value('float', 'alpha_v', 0.4),
      ),
      bsdf('dielectric', value('string', 'int_ior', 'diamond'), value('string', 'ext_ior', 'water')),
    ),
  ),
  'one-sided and two-sided BSDFs': scene(
    sensor(),
    SKY,
    bothSides(
      RED,
      bsdf('twosided', RED),
      bsdf('twosided', RED, PICTURE),
      bsdf('blendbsdf', value('float', 'weight', 0.3), bsdf('twosided', RED), PICTURE),
      bsdf('blendbsdf', value('float', 'weight', 0.6), bsdf('dielectric'), bsdf('conductor')),
      bsdf('mask', RED),
    ),
  ),
  'uvs of each shape': scene(sensor(), SKY, everyShape(PICTURE)),
  'normal maps on each shape': scene(sensor(), SUN, everyShape(embossed(RED))),
  'bump maps on each shape': scene(sensor(), SUN, everyShape(bumpy(RED), '')),
  'reliefs from both sides': scene(
    sensor(),
    SUN,
    bothSides(
      ...[embossed, bumpy].flatMap((relief) => [
        relief(bsdf('twosided', RED)),
        bsdf('twosided', relief(RED)),
        bsdf('twosided', PICTURE, relief(RED)),
      ]),
    ),
  ),
  'mesh files, their normals and their uvs': scene(
    sensor(),
    SUN,
    grid(
      ['obj', '', file('roof.obj'), PICTURE],
      ['obj', '', file('roof.obj'), FLAT, value('boolean', 'flip_tex_coords', false), PICTURE],
      ['obj', MIRROR + BEHIND, file('roof.obj'), PICTURE],
      ['obj', MIRROR, file('roof.obj'), FLIP, FLAT, PICTURE],
      ['obj', '<scale x="-1" y="0.5" z="-1.3"/>', file('roof.obj'), PICTURE],
      ['obj', '<scale x="-1" y="0.5" z="-1.3"/>', file('roof.obj'), FLIP, PICTURE],
      ['obj', '', file('backwards.obj'), PICTURE],
      ['obj', MIRROR, file('backwards.obj'), PICTURE],
      ['ply', '', file('roof.ply'), PICTURE],
      [
        'ply',
        '',
        file('roof.ply'),
        value('boolean', 'flip_tex_coords', true),
        bsdf(
          'blendbsdf',
          value('float', 'weight', 0.5),
          PICTURE,
          bsdf(
            'diffuse',
            texture(
              'reflectance',
              'mesh_attribute',
              value('string', 'name', 'vertex_color'),
              value('float', 'scale', 0.9),
            ),
          ),
        ),
      ],
      ['serialized', '', file('two.serialized'), PICTURE],
      ['serialized', '', file('two.serialized'), value('integer', 'shape_index', 1), PICTURE],
    ),
  ),
  textures: scene(
    sensor(),
    SKY,
    grid(
      ...[
        bsdf('diffuse', texture('reflectance', 'checkerboard')),
        bsdf('diffuse', bitmap('reflectance', 'bytes.bmp')),
        bsdf(
          'diffuse',
          bitmap('reflectance', 'bytes.bmp', value('boolean', 'raw', true), value('string', 'filter_type', 'nearest')),
        ),
        ...['repeat', 'mirror', 'clamp'].map((wrap) =>
          bsdf(
            'diffuse',
            bitmap(
              'reflectance',
              'colors.pfm',
              value('string', 'wrap_mode', wrap),
              '<transform name="to_uv"><scale x="2" y="1.5"/><rotate z="1" angle="20"/><translate x="0.3" y="-0.4"/></transform>',
            ),
          ),
        ),
        bsdf('diffuse', value('spectrum', 'reflectance', 0.7)),
        bsdf('blendbsdf', texture('weight', 'checkerboard', value('rgb', 'color0', '1 0.2 0.9')), RED, bsdf('diffuse')),
        bsdf('blendbsdf', bitmap('weight', 'bytes.bmp'), RED, bsdf('diffuse')),
        bsdf('mask', value('rgb', 'opacity', '0.9 0.1 0.8'), RED),
        bsdf('roughconductor', bitmap('alpha', 'colors.pfm'), value('string', 'distribution', 'ggx')),
        bsdf('null'),
      ].map((each) => ['rectangle', '', each]),
    ),
  ),
  'includes, aliases, groups and mirrored instances': scene(
    sensor(),
    SUN,
    '<default name="tint" value="0.2 0.8 0.4"/><include filename="part.xml"/><alias id="included" as="other"/>',
    `<shape type="shapegroup" id="group">`,
    shape('sphere', value('point', 'center', '0.5 0.5 0.3'), value('float', 'radius', 0.4), '<ref id="other"/>'),
    shape('obj', file('roof.obj'), FLAT, embossed(PICTURE)),
    shape('disk', toWorld('<scale value="0.4"/><translate x="-0.5" z="0.5"/>'), PICTURE),
    '</shape>',
    grid(
      ...['', MIRROR, '<rotate z="1" angle="70"/>', '<matrix value="0 1 0 1 0 0 0 0 1"/>'].map((steps) => [
        'instance',
        steps,
        '<ref id="group"/>',
      ]),
    ),
    WALL,
  ),
  'lamps and area emitters, by the direct integrator': scene(
    sensor('perspective', toWorld(EYE), plugin('integrator', 'direct')),
    WALL,
    plugin('emitter', 'spot', toWorld('<lookat origin="-1 0 3" target="-1.5 1 -1"/>'), value('float', 'intensity', 20)),
    plugin('emitter', 'point', toWorld('<translate x="1" y="-1" z="0.5"/>'), value('spectrum', 'intensity', 2)),
    plugin('emitter', 'directional', toWorld(BEHIND)),
    plugin('emitter', 'constant'),
    grid(
      ['sphere', '', plugin('emitter', 'area')],
      ['rectangle', BEHIND, plugin('emitter', 'area', value('rgb', 'radiance', '1 2 3'))],
      ['disk', '', RED, plugin('emitter', 'area')],
    ),
  ),
  'a mirrored camera with a focal length and clip planes': scene(
    sensor(
      'perspective',
      [
        toWorld(MIRROR, EYE),
        value('string', 'focal_length', '35mm'),
        value('float', 'near_clip', 8.6),
        value('float', 'far_clip', 10),
      ].join(''),
    ),
    SKY,
    WALL,
    balls(RED, PICTURE, RED, '', PICTURE),
  ),
  'a thin lens': scene(
    sensor(
      'thinlens',
      [
        toWorld(EYE),
        value('float', 'fov', 50),
        value('string', 'fov_axis', 'diagonal'),
        value('float', 'aperture_radius', 0.3),
        value('float', 'focus_distance', 6),
      ].join(''),
    ),
    SKY,
    balls(RED, PICTURE, RED, '', PICTURE),
  ),
  'an orthographic camera': scene(
    sensor(
      'orthographic',
      toWorld('<scale x="3" y="3" z="2"/>', EYE) + value('float', 'near_clip', 4.3) + value('float', 'far_clip', 5.7),
    ),
    SKY,
    WALL,
    balls(RED, PICTURE, RED, '', PICTURE),
  ),
};
