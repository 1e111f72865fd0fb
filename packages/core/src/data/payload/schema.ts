import { isPromiseLike } from '../arguments';

interface Issue {
  readonly message: string;
  readonly path?: readonly (PropertyKey | { readonly key: PropertyKey })[] | undefined;
}

type Result<Output> =
  { readonly value: Output; readonly issues?: undefined } | { readonly issues: readonly Issue[] };

/** What we use of a Standard Schema (https://standardschema.dev). */
export interface Schema<Input = unknown, Output = Input> {
  readonly '~standard': {
    readonly validate: (value: unknown) => Result<Output> | Promise<Result<Output>>;
    readonly types?: { readonly input: Input; readonly output: Output } | undefined;
  };
}

const SHOWN_ISSUES = 3;

function describe({ message, path = [] }: Issue): string {
  const steps = path.map((step) => `.${String(typeof step === 'object' ? step.key : step)}`);
  return `value${steps.join('')}: ${message}`;
}

function outputOf<Output>(result: Result<Output>): Output {
  if (!result.issues) return result.value;
  const shown = result.issues.slice(0, SHOWN_ISSUES).map(describe).join('; ');
  throw new Error(`once decoded, it fails the schema (${shown}).`, { cause: result.issues });
}

export function validate<Output>(
  schema: Schema<unknown, Output>,
  value: unknown,
): Output | Promise<Output> {
  const result = schema['~standard'].validate(value);
  return isPromiseLike(result) ? Promise.resolve(result).then(outputOf) : outputOf(result);
}
