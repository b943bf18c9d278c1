/** XML text as elements that know their line and column. No entity can be declared, so nothing expands. */

import { XMLParser, XMLValidator } from 'fast-xml-parser';
import { InputError, type Place } from '../../../io/input-error.ts';
import { quote } from '../text-scanner.ts';

export interface XmlElement {
  readonly tag: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: readonly XmlElement[];
  readonly place: Place;
}

type Parsed = Record<string | symbol, unknown>;
type Locate = (offset: number) => Place;

const ATTRIBUTES = ':@';
const METADATA = XMLParser.getMetaDataSymbol() as unknown as symbol;
const ENTITIES = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" }));

const PARSER = new XMLParser({
  preserveOrder: true,
  captureMetaData: true,
  ignoreAttributes: false,
  attributeNamePrefix: '',
  ignoreDeclaration: true,
  ignorePiTags: true,
  parseTagValue: false,
  processEntities: false,
});

export function parseXml(bytes: Uint8Array, file: string): XmlElement {
  const text = withoutComments(decode(bytes).replace(/\r\n?/g, '\n'));
  const locate = locator(text, file);
  const declaration = text.indexOf('<!');
  if (declaration >= 0) {
    throw new InputError('a DOCTYPE, an entity, CDATA or an unclosed comment is not supported', locate(declaration));
  }
  const roots = elementsOf(parseChecked(text, file), { file }, locate);
  if (roots.length !== 1)
    throw new InputError('expected one root element, such as <scene>', roots[1]?.place ?? { file });
  return roots[0];
}

function decode(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder({ 65534: 'utf-16le', 65279: 'utf-16be' }[mark] ?? 'utf-8').decode(bytes);
}

/** Blanks them, so that positions stay. */
function withoutComments(text: string): string {
  return text.replace(/<!--[\s\S]*?(-->|$)/g, (comment, end) => (end ? comment.replace(/[^\n]/g, ' ') : comment));
}

function parseChecked(text: string, file: string): Parsed[] {
  // The validator wants the declaration at the very start, and Mitsuba does not.
  const verdict = XMLValidator.validate(text.replace(/^(\s*)<\?xml/, '$1<?_ml'));
  if (verdict !== true) {
    const { msg, line, col } = verdict.err;
    throw new InputError(`this is not well-formed XML: ${msg.slice(0, 200)}`, { file, line, column: col });
  }
  try {
    return PARSER.parse(text);
  } catch (error) {
    throw new InputError(`this XML cannot be read: ${(error as Error).message.slice(0, 200)}`, { file });
  }
}

function locator(text: string, file: string): Locate {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (starts[middle] <= offset) low = middle;
      else high = middle;
    }
    return { file, line: low + 1, column: offset - starts[low] + 1 };
  };
}

function elementsOf(nodes: readonly Parsed[], parent: Place, locate: Locate): XmlElement[] {
  return nodes.map((node) => {
    const tag = Object.keys(node).find((key) => key !== ATTRIBUTES) ?? '';
    const content = node[tag];
    if (!Array.isArray(content))
      throw new InputError(`expected only elements, but found ${quote(`${content}`)}`, parent);
    const place = locate((node[METADATA] as { startIndex?: number } | undefined)?.startIndex ?? 0);
    const written = Object.entries((node[ATTRIBUTES] ?? {}) as Record<string, string>);
    const attributes = new Map(written.map(([name, value]) => [name, unescaped(value)]));
    return { tag, attributes, children: elementsOf(content, place, locate), place };
  });
}

function unescaped(value: string): string {
  return value.replace(/&(?:([a-z]{2,4})|#(\d{1,7}|x[\da-fA-F]{1,6}));/g, (whole, name, digits) => {
    if (name) return ENTITIES.get(name) ?? whole;
    const code = Number(`0${digits}`);
    return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : whole;
  });
}

export function requireAttribute({ tag, attributes, place }: XmlElement, name: string): string {
  const value = attributes.get(name);
  if (value === undefined) throw new InputError(`<${tag}> needs the attribute "${name}"`, place);
  return value;
}

export function allowAttributes({ tag, attributes, place }: XmlElement, ...names: readonly string[]): void {
  const other = [...attributes.keys()].find((name) => !names.includes(name));
  if (other !== undefined)
    throw new InputError(`<${tag}> has no attribute ${quote(other)}; it takes ${names.join(', ')}`, place);
}

/** For an element that holds no others. */
export function checkLeaf(element: XmlElement, ...attributes: readonly string[]): void {
  allowAttributes(element, ...attributes);
  const [child] = element.children;
  if (child) throw new InputError(`<${element.tag}> cannot hold <${child.tag}>`, child.place);
}
