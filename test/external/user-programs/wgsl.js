// The launcher of files.h, for WebGPU.

import { readFileSync, writeFileSync } from 'node:fs';

const { create, globals } = await import(new URL('../../../.peers/node_modules/webgpu/index.js', import.meta.url).href);
const { GPUBufferUsage: Usage, GPUMapMode, GPUShaderStage } = globals;

// Dawn shuts down when this is collected.
globalThis.gpu = create([]);
const device = await (await globalThis.gpu.requestAdapter()).requestDevice();
device.pushErrorScope('validation');

const code = readFileSync('source', 'utf8');
const bindings = [0, 1, 2, 3, 4, 5];
const typeOf = (binding) =>
  binding === 4
    ? 'uniform'
    : code.includes(`@binding(${binding}) var<storage, read>`)
      ? 'read-only-storage'
      : 'storage';
const layout = device.createBindGroupLayout({
  entries: bindings.map((binding) => ({
    binding,
    visibility: GPUShaderStage.COMPUTE,
    buffer: { type: typeOf(binding) },
  })),
});
const buffers = bindings.map((binding) => {
  const bytes = new Uint8Array(readFileSync(`${binding}`));
  const buffer = device.createBuffer({
    size: bytes.length,
    usage: Usage.STORAGE | Usage.UNIFORM | Usage.COPY_SRC | Usage.COPY_DST,
  });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
});

const encoder = device.createCommandEncoder();
const pass = encoder.beginComputePass();
pass.setPipeline(
  device.createComputePipeline({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code }), entryPoint: 'mine' },
  }),
);
pass.setBindGroup(
  0,
  device.createBindGroup({ layout, entries: buffers.map((buffer, binding) => ({ binding, resource: { buffer } })) }),
);
pass.dispatchWorkgroups(Number(process.argv[2]));
pass.end();
const copies = buffers.map((buffer) => {
  const copy = device.createBuffer({ size: buffer.size, usage: Usage.MAP_READ | Usage.COPY_DST });
  encoder.copyBufferToBuffer(buffer, 0, copy, 0, buffer.size);
  return copy;
});
device.queue.submit([encoder.finish()]);
const error = await device.popErrorScope();
if (error) throw new Error(error.message);
for (const [binding, copy] of copies.entries()) {
  await copy.mapAsync(GPUMapMode.READ);
  writeFileSync(`${binding}`, new Uint8Array(copy.getMappedRange()));
}
device.destroy();
process.exit(0);
