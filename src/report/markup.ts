/** HTML and XML in which every value is text, unless it is markup already. */

export class Markup {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Content = Markup | string | number | undefined | readonly Content[];

/** XML cannot hold these even when they are escaped. */
const UNPRINTABLE: RegExp = /(?![\t\n\r])[\p{Cc}\p{Cs}\ufffe\uffff]/gu;

function sourceOf(content: Content): string {
  if (content instanceof Markup) return content.source;
  if (Array.isArray(content)) return content.map(sourceOf).join('');
  return String(content ?? '')
    .replace(UNPRINTABLE, '\ufffd')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function markup(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, at) => part + sourceOf(contents[at])).join(''));
}
