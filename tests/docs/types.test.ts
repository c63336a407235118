import { dirname } from 'node:path';
import ts from 'typescript';
import { beforeAll, expect, it } from 'vitest';
import { inProject } from '../../scripts/site-config.js';
import { BROKEN_PAGE, PAGES } from './support/blocks';
import { writeModules } from './support/modules';

const { root, modules } = writeModules([...PAGES, BROKEN_PAGE]);
const scripts = modules.filter(({ runsIn }) => runsIn !== 'shader');
let program;

beforeAll(() => {
  const { config } = ts.readConfigFile(inProject('tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent({ ...config, include: [] }, ts.sys, inProject('.'));
  const paths = scripts.map(({ path }) => path);
  program = ts.createProgram(paths, { ...options, strict: true, jsx: ts.JsxEmit.ReactJSX });
});

/** Of the page's blocks, and of the context that they import. */
function errorsOf(page) {
  const own = scripts.filter((module) => module.page === page);
  const files = program
    .getSourceFiles()
    .filter(({ fileName }) => own.some(({ folder }) => folder === dirname(fileName)));
  const found = files.flatMap((file) => [
    ...program.getSyntacticDiagnostics(file),
    ...program.getSemanticDiagnostics(file),
  ]);
  return found.map(({ file, start, messageText }) => {
    const place = own.some(({ path }) => path === file.fileName) ? page : file.fileName.slice(root.length);
    const { line } = file.getLineAndCharacterOfPosition(start);
    return `${place}:${line + 1}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`;
  });
}

it.each(PAGES)('the code of %s has no type error', (page) => expect(errorsOf(page)).toEqual([]));

it('a wrong name is reported with its page and line', () => {
  expect(errorsOf(BROKEN_PAGE)).toEqual([
    expect.stringMatching(/^tests\/docs\/broken.md:6: .*'radios'/),
    expect.stringMatching(/^tests\/docs\/broken.md:10: .*'Sprote'/),
  ]);
});

it("the tutorials need nothing but the starter's files and their own", () => {
  const steps = scripts.filter(({ page }) => page.startsWith('docs/tutorial'));
  expect(steps.length).toBeGreaterThan(5);
  expect(steps.flatMap(({ borrowed }) => borrowed)).toEqual([]);
});
