import manifest from './package.json' with { type: 'json' };

const sourceOf = ({ default: built }) => built.replace('./dist/', 'src/').replace(/\.js$/, '.ts');

/** @type {import('typedoc').TypeDocOptions} */
export default {
  name: 'Tandem',
  entryPoints: Object.values(manifest.exports)
    .filter((target) => target.types)
    .map(sourceOf),
  tsconfig: 'tsconfig.types.json',
  out: 'reference',
  plugin: ['typedoc-plugin-missing-exports', './scripts/typedoc-plugin.js'],
  readme: 'none',
  skipErrorChecking: true,
  disableSources: true,
  excludeInternal: true,
  excludeExternals: true,
  treatWarningsAsErrors: true,
};
