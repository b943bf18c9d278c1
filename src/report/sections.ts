/** The parts of the report's page. Its script finds them by their ids. */

import type { Comparison, Exactness, Statistics, Verdict } from '../compare/comparison.ts';
import { histogramRows, metricRows, printBias, printPercent } from './figures.ts';
import { type Markup, markup } from './markup.ts';
import type { Metrics } from './measure.ts';

const HEADLINES: Readonly<Record<Verdict, string>> = {
  pass: 'The candidate matches the reference',
  fail: 'The candidate does not match the reference',
  inconclusive: 'These images cannot settle it',
};

const CHANNELS: readonly string[] = ['red', 'green', 'blue'];

function factList(rows: readonly (readonly [string, string])[]): Markup {
  return markup`<dl>${rows.map(([name, value]) => markup`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`;
}

export function verdictSection({ verdict, summary, causes }: Comparison, names: readonly [string, string][]): Markup {
  const items = causes.map(({ id, message }) => markup`<li><code>${id}</code> ${message}</li>`);
  return markup`<header class="${verdict}">
<h1><span id="verdict">${verdict}</span> ${HEADLINES[verdict]}</h1>
${summary.map((sentence) => markup`<p>${sentence}</p>`)}
${items.length > 0 ? markup`<h2>Causes, most likely first</h2><ol id="causes">${items}</ol>` : undefined}
${factList(names)}
</header>`;
}

export function viewerSection(): Markup {
  return markup`<section id="viewer">
<noscript>The images need JavaScript.</noscript>
<div class="controls">
<div id="views" role="group" aria-label="View"></div>
<label>Exposure <input id="exposure" type="range" min="-10" max="10" step="0.5" value="0">
<output id="stops"></output></label>
<label><input id="outlined" type="checkbox" checked> Outlines</label>
</div>
<div id="frame">
<div id="stage">
<canvas id="under" role="img" aria-label="The reference, or a map"></canvas>
<canvas id="over" class="wipe" role="img" aria-label="The candidate"></canvas>
<div id="divider" class="wipe"></div><div id="outlines"></div><div id="cursor"></div>
</div>
<div id="wiper" class="wipe"><span>Reference</span><span>Candidate</span>
<input id="wipe" type="range" min="0" max="100" step="any" value="50" aria-label="Wipe"></div>
</div>
<div id="legend"><canvas id="ramp"></canvas><div id="ticks"></div></div>
<p id="caption" class="note"></p>
</section>`;
}

export function inspectorSection(): Markup {
  return markup`<section>
<h2>Pixel</h2>
<div class="controls">
<label>x <input id="x" type="number" min="0"></label><label>y <input id="y" type="number" min="0"></label>
<label><input id="pinned" type="checkbox"> Pin</label>
</div>
<div class="loupes">
<figure><canvas id="reference-loupe"></canvas><figcaption>Reference</figcaption></figure>
<figure><canvas id="candidate-loupe"></canvas><figcaption>Candidate</figcaption></figure>
</div>
<table><thead><tr><td></td><th>reference</th><th>candidate</th><th>difference</th></tr></thead>
<tbody id="values"></tbody></table>
<p id="readings" class="note"></p>
</section>`;
}

export function metricsSection(metrics: Metrics): Markup {
  return markup`<section id="metrics"><h2>Metrics</h2>${factList(metricRows(metrics))}
<p class="note">These count noise as error. The verdict does not use them.</p></section>`;
}

export function statisticsSection({ tolerance, bias, findings, sensitivity, referenceSpp }: Statistics): Markup {
  const facts: [string, string][] = [
    ...bias.map((value, channel): [string, string] => [`bias in ${CHANNELS[channel]}`, printBias(value)]),
    ['tolerance', printPercent(tolerance)],
    ['smallest visible, image', printPercent(sensitivity.image)],
    [`smallest visible, ${sensitivity.regionSize} px region`, printPercent(sensitivity.region)],
  ];
  if (referenceSpp !== undefined) facts.push(['reference', `${referenceSpp} spp`]);
  const rows = findings.map(
    ({ x, y, width, height, channel, bias, z }, at) => markup`<tr>
<th><button data-outline="${at}">${width}x${height} at ${x},${y}</button></th>
<td>${CHANNELS[channel]}</td><td>${printBias(bias)}</td><td>${z.toFixed(1)}</td></tr>`,
  );
  const table = markup`<section id="findings"><h2>Findings</h2><table>
<thead><tr><th>region</th><th>channel</th><th>bias</th><th>z</th></tr></thead><tbody>${rows}</tbody></table>
<p class="note">Biases that noise cannot explain, strongest first.</p></section>`;
  return markup`<section><h2>Bias</h2>${factList(facts)}</section>${rows.length > 0 ? table : undefined}`;
}

export function exactnessSection(exactness: Exactness): Markup {
  const { pixels, differing, rounding, diverged, worst } = exactness;
  const facts = factList([
    ['differing pixels', `${differing} of ${pixels}`],
    ['by rounding', String(rounding)],
    ['by diverged paths', String(diverged)],
  ]);
  const pointer =
    worst && markup`<p><button data-outline="0">Worst pixel: ${worst.x},${worst.y}</button> ${worst.ulps} ULPs</p>`;
  const command = worst?.command && markup`<pre>${worst.command}</pre>`;
  const rows = histogramRows(exactness).map(
    ([ulps, count]) => markup`<tr><th>${ulps}</th><td>${count}</td>
<td><progress value="${Math.log1p(count)}" max="${Math.log1p(pixels)}"></progress></td></tr>`,
  );
  return markup`<section><h2>Bit by bit</h2>${facts}${pointer}${command}</section>
<section id="histogram"><h2>Distance</h2><table>
<thead><tr><th>ULPs</th><th>pixels</th><th>log scale</th></tr></thead><tbody>${rows}</tbody></table></section>`;
}
