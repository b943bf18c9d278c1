/** The `$name` parameters of a scene file, from `<default>` and from the user. */

import { InputError, type Place } from '../../../io/input-error.ts';
import { LIMITS } from '../../limits.ts';
import { describeChoices } from '../../site.ts';
import { quote } from '../text-scanner.ts';
import type { XmlElement } from './elements.ts';

const LONGEST_NAME = 256;

export class Parameters {
  private readonly values: Map<string, string>;
  private readonly given: readonly string[];
  private readonly used = new Set<string>();
  private inserted = 0;

  constructor(defines: Readonly<Record<string, string>>) {
    this.values = new Map(Object.entries(defines));
    this.given = Object.keys(defines);
  }

  /** The first value counts, so the user's come before all. */
  setDefault(name: string, value: string): void {
    if (!this.values.has(name)) this.values.set(name, value);
  }

  /** Leaves the children as they are, since a `<default>` among them holds only for those after it. */
  substitute(element: XmlElement): XmlElement {
    const { attributes, place } = element;
    return { ...element, attributes: new Map([...attributes].map(([name, text]) => [name, this.expand(text, place)])) };
  }

  checkAllUsed(file: string): void {
    const unused = this.given.find((name) => !this.used.has(name));
    if (unused === undefined) return;
    const choices = describeChoices([...this.used]) || 'none';
    throw new InputError(`the scene does not use the parameter ${quote(unused)}; it uses ${choices}`, { file });
  }

  private expand(text: string, place: Place): string {
    return text.replace(/\\\$|\$([^$\\\s,]*)/g, (_, word?: string) =>
      word === undefined ? '$' : this.lookUp(word, place),
    );
  }

  /** As in Mitsuba, the longest name with which the word starts is the parameter. */
  private lookUp(word: string, place: Place): string {
    for (let end = Math.min(word.length, LONGEST_NAME); end > 0; end--) {
      const value = this.values.get(word.slice(0, end));
      if (value === undefined) continue;
      this.used.add(word.slice(0, end));
      this.inserted += value.length;
      if (this.inserted <= LIMITS.xmlBytes) return value + word.slice(end);
      throw new InputError(`parameters may expand to at most ${LIMITS.xmlBytes} characters in all`, place);
    }
    const name = quote(/^\w*/.exec(word)?.[0] ?? '');
    throw new InputError(`the parameter ${name} has no value; give it a <default>, or set it with -D`, place);
  }
}
