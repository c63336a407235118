import { XmlElement, parseXml } from '@rgrove/parse-xml';
import { messageOf } from '../../errors';
import { Fields, PLACE } from './fields';
import { lineAt } from './text';

/** A tree of millions takes seconds and gigabytes. */
const MAX_TAGS = 500_000;

/** A parsed XML file, whose elements are read as `Fields` that know their lines. */
export class XmlFile {
  readonly root: XmlElement;
  private readonly skipped: number;

  constructor(
    private readonly source: string,
    options: { readonly ignoreUndefinedEntities?: boolean } = {},
  ) {
    let tags = 0;
    for (let at = source.indexOf('<'); at >= 0; at = source.indexOf('<', at + 1)) {
      if (++tags > MAX_TAGS) throw new Error(`it has more than the limit of ${MAX_TAGS} tags. Split it.`);
    }
    const text = source.trimStart();
    this.skipped = source.length - text.length;
    try {
      this.root = parseXml(text, { ...options, includeOffsets: true }).root!;
    } catch (cause) {
      // The parser recurses, so what is not one of its own errors is a full stack.
      const reason =
        (cause as Error).name === 'XmlError'
          ? messageOf(cause).split('\n')[0]
          : 'its elements nest too deeply';
      throw new Error(`it is not valid XML: ${reason}. Correct it, or export it again.`, { cause });
    }
  }

  /** Where an element starts in the source. */
  startOf(element: XmlElement): number {
    return element.start + this.skipped;
  }

  /** An element's attributes. */
  fieldsOf(element: XmlElement): Fields {
    const place = (): string => `<${element.name}> on line ${lineAt(this.source, this.startOf(element))}`;
    return new Fields({ ...element.attributes, [PLACE]: place });
  }

  /** Every element, in the order of the file. */
  elements(): XmlElement[] {
    const found: XmlElement[] = [];
    for (const waiting = [this.root]; waiting.length;) {
      const { children } = found[found.push(waiting.pop()!) - 1];
      for (const child of children.toReversed()) if (child instanceof XmlElement) waiting.push(child);
    }
    return found;
  }
}
