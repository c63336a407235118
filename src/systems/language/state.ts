import type { Catalog } from '../../assets/messages/catalog';
import { relativesOf } from '../../assets/messages/tags';
import { resource } from '../../ecs/resource';
import { usageError } from '../../errors';
import { type EventType, event } from '../../frame/event-type';
import type { World } from '../core/world';

/** The player's choice of language. List it in `storage({ keep })` to have it outlast the page. */
export const Language = resource('tandem:Language', {
  /** Empty until `setLanguage` is called. */
  chosen: '',
});

export const LanguageState = resource('tandem:LanguageState', {
  /** The game's language that is closest to the browser's, if any is. */
  preferred: '',
  /** The one that was last announced, which stays on show while a lazy one loads. */
  shown: '',
});

/** Another language is on show, so text that the game has put together with `translate` is out of date. */
export const LanguageChanged: EventType<{ readonly language: string }> = event('tandem:LanguageChanged');

export const assetOf = (language: string): string => `messages:${language}`;

/** A game's languages. They come from its code, so they are not state. */
export class Languages {
  tags: readonly string[] = [];
  fallback = '';
  /** What development builds will warn of. */
  readonly complaints = new Set<string>();
  readonly complain = (problem: string): void => {
    if (process.env.NODE_ENV !== 'production' && this.complaints.size < 100) this.complaints.add(problem);
  };
  private readonly chains = new Map<string, readonly string[]>();

  constructor(private readonly world: World) {}

  /** Where a language's messages are looked for, in order. */
  chainOf(language: string): readonly string[] {
    let chain = this.chains.get(language);
    if (!chain) {
      const relatives = relativesOf(language, this.tags);
      chain = relatives.length ? [...new Set([...relatives, this.fallback])] : [];
      this.chains.set(language, chain);
    }
    return chain;
  }

  /** The language that should be on show. A stored choice may be one that the game has since lost. */
  get wanted(): string {
    const { world } = this;
    const { chosen } = world.resource(Language);
    return (
      this.chainOf(chosen)[0] ?? this.chainOf(world.resource(LanguageState).preferred)[0] ?? this.fallback
    );
  }

  get current(): string {
    const { wanted } = this;
    if (this.catalogOf(wanted)) return wanted;
    const { shown } = this.world.resource(LanguageState);
    return this.tags.includes(shown) && this.catalogOf(shown) ? shown : this.fallback;
  }

  catalogOf(language: string): Catalog | undefined {
    const { assets } = this.world;
    return assets.valueOf<Catalog>(assets.code(assetOf(language)));
  }

  /** Those of a language's chain that are ready. */
  catalogsFor(language: string): Catalog[] {
    return this.chainOf(language).flatMap((tag) => this.catalogOf(tag) ?? []);
  }
}

export const createLanguages = (world: World): Languages => new Languages(world);

export function languagesOf(world: World): Languages {
  const languages = world.local(createLanguages);
  if (languages.fallback) return languages;
  throw usageError(
    "The game has no messages yet. Add languages() from 'tandem-engine/language' to its plugins, or to `local.plugins` if it has a local part: the rules cannot translate.",
  );
}
