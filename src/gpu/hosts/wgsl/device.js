/** All that touches WebGPU. It knows nothing of rendering. Offsets and sizes count 32-bit words. */

import { Failure } from './failure.js';

const SCOPES = ['validation', 'out-of-memory', 'internal'];
const WANTED_LIMITS = ['maxBufferSize', 'maxStorageBufferBindingSize', 'maxComputeWorkgroupsPerDimension'];

async function startWebGpu() {
  const { create, globals } = await import('webgpu').catch((error) => {
    throw new Failure(`cannot load the package "webgpu"; run "npm install" first (${error.message})`);
  });
  Object.assign(globalThis, globals);
  return create([]);
}

export class Device {
  /** Dawn shuts down when this is collected. */
  gpu;
  #device;
  #manifest;
  #loss;
  #module;
  #pipelineLayout;
  #bindGroup;
  #uniforms;
  #work;
  #pipelines = new Map();

  /** `arenas` holds the first contents of each arena, by name, as bytes or as a number of zeroed words. */
  static async open(manifest, source, arenas) {
    const gpu = await startWebGpu();
    const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
    if (adapter === null || adapter.info.device === 'null-backend') {
      throw new Failure('no WebGPU device was found: it needs a driver for Vulkan, Metal or Direct3D 12');
    }
    const requiredLimits = Object.fromEntries(WANTED_LIMITS.map((name) => [name, adapter.limits[name]]));
    const opened = new Device(gpu, await adapter.requestDevice({ requiredLimits }), manifest);
    opened.name = adapter.info.description || adapter.info.device;
    try {
      await opened.#compile(source);
      opened.#bind(arenas);
      await opened.#check('allocating buffers');
      return opened;
    } catch (error) {
      opened.close();
      throw error;
    }
  }

  constructor(gpu, device, manifest) {
    this.gpu = gpu;
    this.#device = device;
    this.#manifest = manifest;
    device.lost.then(({ message }) => {
      this.#loss = message;
    });
    this.#watch();
  }

  #watch() {
    for (const scope of SCOPES) this.#device.pushErrorScope(scope);
  }

  /** Throws if any call has failed since the last check. */
  async #check(doing) {
    const errors = await Promise.all(SCOPES.map(() => this.#device.popErrorScope()));
    if (this.#loss !== undefined) throw new Failure(`the device was lost while ${doing}: ${this.#loss}`);
    const error = errors.find(Boolean);
    if (error) throw new Failure(`WebGPU failed while ${doing}: ${error.message}`);
    this.#watch();
  }

  async #compile(code) {
    this.#module = this.#device.createShaderModule({ code });
    const { messages } = await this.#module.getCompilationInfo();
    const report = [...messages]
      .map(({ lineNum, linePos, type, message }) => `kernels.wgsl:${lineNum}:${linePos}: ${type}: ${message}`)
      .join('\n');
    if ([...messages].some(({ type }) => type === 'error')) throw new Failure(`the kernels do not compile:\n${report}`);
    if (report !== '') console.error(report);
    await this.#check('compiling the kernels');
  }

  #createArena(name, contents) {
    const size = Math.max(16, typeof contents === 'number' ? 4 * contents : contents.byteLength);
    for (const limit of ['maxStorageBufferBindingSize', 'maxBufferSize']) {
      const most = this.#device.limits[limit];
      if (size > most) throw new Failure(`"${name}" takes ${size} bytes, and this device's ${limit} is ${most}`);
    }
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    const buffer = this.#device.createBuffer({ label: name, size, usage });
    if (typeof contents !== 'number' && contents.byteLength > 0) this.#device.queue.writeBuffer(buffer, 0, contents);
    return buffer;
  }

  #bind(contents) {
    const { arenas, uniforms } = this.#manifest;
    const buffers = arenas.map((name) => this.#createArena(name, contents[name] ?? 0));
    this.#work = buffers[arenas.indexOf('work')];
    this.#uniforms = this.#device.createBuffer({
      size: 16 * Math.ceil(uniforms.length / 4),
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    const types = [...arenas.map((name) => (name === 'work' ? 'storage' : 'read-only-storage')), 'uniform'];
    const layout = this.#device.createBindGroupLayout({
      entries: types.map((type, binding) => ({ binding, visibility: GPUShaderStage.COMPUTE, buffer: { type } })),
    });
    this.#pipelineLayout = this.#device.createPipelineLayout({ bindGroupLayouts: [layout] });
    this.#bindGroup = this.#device.createBindGroup({
      layout,
      entries: [...buffers, this.#uniforms].map((buffer, binding) => ({ binding, resource: { buffer } })),
    });
  }

  /** A stage is compiled when it is first needed. */
  #pipeline(stage) {
    if (!this.#pipelines.has(stage)) {
      const compute = { module: this.#module, entryPoint: `run_${stage}` };
      this.#pipelines.set(stage, this.#device.createComputePipeline({ layout: this.#pipelineLayout, compute }));
    }
    return this.#pipelines.get(stage);
  }

  /** Queues a stage. `uniforms` holds the words of the whole block, of which the first is the number of items. */
  launch(stage, uniforms) {
    const groups = Math.ceil(uniforms[0] / this.#manifest.workgroupSize);
    if (groups === 0) return;
    this.#device.queue.writeBuffer(this.#uniforms, 0, uniforms);
    const encoder = this.#device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(this.#pipeline(stage));
    pass.setBindGroup(0, this.#bindGroup);
    pass.dispatchWorkgroups(groups);
    pass.end();
    this.#device.queue.submit([encoder.finish()]);
  }

  /** Waits for all that is queued. The next `read` reports what went wrong. */
  async finish() {
    await this.#device.queue.onSubmittedWorkDone().catch(() => {});
  }

  /** Waits for all that is queued, and returns words of `work`. */
  async read(offset, words) {
    const size = 4 * words;
    const staging = this.#device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
    const encoder = this.#device.createCommandEncoder();
    encoder.copyBufferToBuffer(this.#work, 4 * offset, staging, 0, size);
    this.#device.queue.submit([encoder.finish()]);
    const refusal = await staging.mapAsync(GPUMapMode.READ).catch((error) => error);
    // A failed launch or a lost device says more than the refusal that follows from it.
    await this.#check('running the kernels');
    if (refusal) throw new Failure(`WebGPU failed while reading results: ${refusal.message}`);
    const copy = new Uint32Array(staging.getMappedRange().slice(0));
    staging.destroy();
    return copy;
  }

  close() {
    this.#device.destroy();
  }
}
