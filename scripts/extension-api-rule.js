// An ESLint rule. The kernel imports no feature, and a feature takes from the kernel only what users can import too.
import { readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import typescript from 'typescript';

const SOURCE = join(import.meta.dirname, '../src');
const PUBLIC_ENTRIES = ['index.ts', 'entries/page.ts', 'entries/extend.ts', 'entries/extend/page.ts'];

/** Libraries that know of no world, and the layouts of the features' own records. */
const NEUTRAL = /^(math|assets|text|frame\/features)\//;
const FEATURE = /^((systems|render)\/(?!core\/)|app\/extras\/)/;
const KERNEL = /^(ecs|frame|formats|simulation|net|server|workers|app|systems\/core|render\/core)\/|^errors$/;

const INTERNAL_MEMBERS = ['storage', 'lifecycle', 'inboxes', 'outbox'];

const moduleAt = (importer, path) => relative(SOURCE, join(dirname(importer), path)).replaceAll('\\', '/');

/** Each as `module name`, with `*` for a whole module. */
const publicNames = new Set(
  PUBLIC_ENTRIES.flatMap((entry) => {
    const file = join(SOURCE, entry);
    const { statements } = typescript.createSourceFile(file, readFileSync(file, 'utf8'), 'Latest');
    return statements.filter(typescript.isExportDeclaration).flatMap(({ moduleSpecifier, exportClause }) => {
      const names = exportClause?.elements?.map((name) => (name.propertyName ?? name.name).text) ?? ['*'];
      return names.map((name) => `${moduleAt(file, moduleSpecifier.text)} ${name}`);
    });
  }),
);

const isKernel = (module) => KERNEL.test(module) && !FEATURE.test(module);

export const extensionApi = {
  meta: {
    messages: {
      feature: 'The kernel must not import the feature {{module}}. Give features a way to plug in.',
      internal: "world.{{name}} is the kernel's own. Use the extension API.",
      hidden: '{{name}} is not public. Use what src/entries/extend.ts exports, or export it there.',
    },
  },
  create(context) {
    const own = relative(SOURCE, context.filename).replaceAll('\\', '/');
    const check = (node) => {
      if (!node.source?.value?.startsWith('.')) return;
      const module = moduleAt(context.filename, node.source.value);
      if (
        isKernel(own) &&
        !NEUTRAL.test(own) &&
        (FEATURE.test(module) || module.startsWith('frame/features/'))
      )
        context.report({ node, messageId: 'feature', data: { module } });
      if (!FEATURE.test(own) || !isKernel(module) || NEUTRAL.test(module)) return;
      for (const specifier of node.specifiers ?? []) {
        const name = specifier.imported?.name ?? '*';
        if (!publicNames.has(`${module} ${name}`) && !publicNames.has(`${module} *`))
          context.report({ node: specifier, messageId: 'hidden', data: { name } });
      }
    };
    const checkMember = (node) => {
      if (FEATURE.test(own) && INTERNAL_MEMBERS.includes(node.name))
        context.report({ node, messageId: 'internal', data: { name: node.name } });
    };
    return {
      'ImportDeclaration, ImportExpression, ExportNamedDeclaration': check,
      'MemberExpression > Identifier.property, ObjectPattern > Property > Identifier.key': checkMember,
    };
  },
};
