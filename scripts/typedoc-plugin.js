import { Application, Converter, ReflectionKind } from 'typedoc';

/** The types that exports only mention, which typedoc-plugin-missing-exports gathers under this name. */
const MENTIONED = '<internal>';

const hasComment = (reflection) =>
  reflection.hasComment() ||
  (reflection.signatures ?? reflection.type?.declaration?.signatures ?? []).some(hasComment);

/** A module's exports, and the methods of those. TypeDoc's own check would take in the mentioned types too. */
function* publicParts(container) {
  for (const child of container.children ?? []) {
    if (child.name === MENTIONED || child.isReference()) continue;
    const isExport = container.kindOf(ReflectionKind.SomeModule);
    if (isExport || child.kindOf(ReflectionKind.Method)) yield child;
    yield* publicParts(child);
  }
}

/** Names each module as it is imported, and fails the run if a public part has no doc comment. */
export function load(app) {
  app.converter.on(Converter.EVENT_RESOLVE_BEGIN, ({ project }) => {
    for (const module of project.children)
      module.name = module.name.replace(/^(index$|entries)/, 'tandem-engine');
  });
  app.on(Application.EVENT_VALIDATE_PROJECT, (project) => {
    for (const module of project.children.filter(({ name }) => name !== MENTIONED)) {
      for (const part of publicParts(module)) {
        if (!hasComment(part)) app.logger.error(`${part.getFriendlyFullName()} needs a doc comment.`);
      }
    }
  });
}
