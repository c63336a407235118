import { checkOptions, describe, usageError } from '../errors';
import { decodeText, parseJson } from './files/text';
import { type AssetOptions, type AssetSource, type FileSource, fileAsset } from './source';

/** One thing that a validator found wrong. */
export interface SchemaIssue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[];
}

/** A validator's answer. */
export type SchemaResult<Value> =
  { readonly value: Value; readonly issues?: undefined } | { readonly issues: readonly SchemaIssue[] };

/** A validator that follows [Standard Schema](https://standardschema.dev), as those of Zod, Valibot and ArkType do. */
export interface StandardSchema<Value = unknown> {
  readonly '~standard': {
    readonly validate: (value: unknown) => SchemaResult<Value> | Promise<SchemaResult<Value>>;
  };
}

/** What `json` declares. */
export type JsonAsset<Value = unknown> = AssetSource<'json', Value>;

/** The options of `json`. */
export interface JsonOptions<Value = unknown> extends AssetOptions {
  /** Checks the file. The asset's value, and its type, are the schema's output. */
  readonly schema?: StandardSchema<Value>;
}

const MOST_ISSUES = 5;

/** A JSON file of the game's own data. Its value is read-only. */
export function json<Value = unknown>(file: FileSource, options: JsonOptions<Value> = {}): JsonAsset<Value> {
  if ('~standard' in options)
    throw usageError('json() takes its schema as an option. Write json(file, { schema }).');
  checkOptions('json', options, ['schema', 'lazy']);
  const { schema } = options;
  if (schema !== undefined && typeof schema?.['~standard']?.validate !== 'function') {
    throw usageError(
      `json()'s \`schema\` is ${describe(schema)}. Give a Standard Schema, such as one from Zod or Valibot.`,
    );
  }
  return fileAsset('json', file, options, async (bytes) => {
    const value = parseJson(decodeText(bytes));
    if (!schema) return value as Value;
    const result = await schema['~standard'].validate(value);
    if (!result.issues) return result.value;
    const problems = result.issues
      .slice(0, MOST_ISSUES)
      .map((issue) => `at ${placeOf(issue)}, ${issue.message.replace(/\.$/, '')}`);
    if (result.issues.length > MOST_ISSUES) problems.push(`and ${result.issues.length - MOST_ISSUES} more`);
    throw new Error(
      `${problems.join('; ') || 'it does not fit its schema'}. Correct the file, or its schema.`,
    );
  });
}

/** As code would reach it: `enemies[2].health`. */
function placeOf({ path = [] }: SchemaIssue): string {
  const steps = Array.from(path, (step) => {
    const key = typeof step === 'object' ? step.key : step;
    if (typeof key !== 'string') return `[${String(key)}]`;
    return /^[a-z_$][\w$]*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  });
  return steps.join('').replace(/^\./, '') || 'the top level';
}
