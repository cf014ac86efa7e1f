import {
  httpStatus,
  type OperationName,
  operationNames,
  operations,
  POSITION_HEADER,
  requestSubject,
} from '#contracts';
import { nameOfRef, type Schema, Schemas } from './schemas.js';

const STYLE = `
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 62rem; margin: 0 auto; padding: 1rem 1.25rem 4rem }
nav a { margin-right: .75rem; display: inline-block }
h2 { margin-top: 2.5rem; border-bottom: 1px solid #8886 }
h3 { margin: 1.75rem 0 0 } h4 { margin: .75rem 0 .25rem } p { margin: .4rem 0 }
table { border-collapse: collapse; width: 100%; table-layout: fixed }
th, td { text-align: left; vertical-align: top; padding: .2rem .5rem .2rem 0; border-top: 1px solid #8884; overflow-wrap: anywhere }
th { font-weight: normal; width: 30% } td:nth-child(2) { width: 28% }
code { font: .9em ui-monospace, monospace; overflow-wrap: anywhere }`;

const text = (value: unknown): string => String(value).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
const code = (value: unknown): string => `<code>${text(value)}</code>`;
const link = (id: string): string => `<a href="#${text(id)}">${text(id)}</a>`;

/** JSON Schema allows `true` where a schema stands. */
const schemaOf = (value: unknown): Schema => Object(value);
const choicesOf = (schema: Schema): Schema[] => schema.anyOf ?? schema.oneOf ?? schema.allOf ?? [];

function typeOf(schema: Schema): string {
  if (schema.$ref) return link(nameOfRef(schema.$ref));
  if (choicesOf(schema).length > 0) return [...new Set(choicesOf(schema).map(typeOf))].join(' or ');
  if (schema.const !== undefined) return code(schema.const);
  if (schema.enum) return schema.enum.map(code).join(', ');
  if (schema.type === 'array') return `list of ${typeOf(schemaOf(schema.items))}`;
  if (schema.type === 'object' && !schema.properties) return `map of ${typeOf(schemaOf(schema.additionalProperties))}`;
  return schema.format === 'date-time' ? 'time' : text(schema.type ?? 'any');
}

function rowsOf(schema: Schema, prefix = ''): string {
  if (schema.type === 'array') return rowsOf(schemaOf(schema.items), prefix.replace(/\.$/, '[].'));
  const own = Object.entries(schema.properties ?? {}).map(([name, value]) => {
    const field = schemaOf(value);
    const label = schema.required?.includes(name) ? `<b>${code(prefix + name)}</b>` : code(prefix + name);
    const row = `<tr><th scope="row">${label}<td>${typeOf(field)}<td>${text(field.description ?? '')}`;
    return row + rowsOf(field, `${prefix}${name}.`);
  });
  return [...own, ...choicesOf(schema).map((choice) => rowsOf(choice, prefix))].join('');
}

function showSchema(schema: Schema): string {
  const choices = choicesOf(schema);
  if (choices.length > 0) return choices.map(showSchema).join('<p>or</p>');
  const rows = rowsOf(schema);
  return rows ? `<table>${rows}</table>` : `<p>${schema.properties ? 'None' : typeOf(schema)}</p>`;
}

function showOperation(name: OperationName, schemas: Schemas): string {
  const { summary, route, roles } = operations[name];
  return `<h3 id="${name}">${link(name)}</h3><p>${text(summary)}.</p>
<p>${code(route)} · ${code(requestSubject('PRINCIPAL', name))}<br>Roles: ${roles.join(', ')}</p>
<h4>Input</h4>${showSchema(schemas.input(name))}<h4>Result</h4>${showSchema(schemas.output(name))}`;
}

/** One page with no script, that loads nothing else. */
export function referencePage(): string {
  const schemas = new Schemas();
  const resources = [...new Set(operationNames.map((name) => name.slice(0, name.indexOf('.'))))];
  const sections = resources.map((resource) => {
    const names = operationNames.filter((name) => name.startsWith(`${resource}.`));
    return `<h2 id="${resource}">${resource}</h2>${names.map((name) => showOperation(name, schemas)).join('\n')}`;
  });
  const shapes = schemas
    .reachedFrom(operationNames.map((name) => [schemas.input(name), schemas.output(name)]))
    .map(([name, schema]) => `<h3 id="${name}">${name}</h3>${showSchema(schema)}`);
  const statuses = Object.entries(httpStatus).map(([name, status]) => `${code(name)} ${status}`);
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>hostledger API</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><style>${STYLE}</style>
<main><h1>hostledger API</h1>
<p>Over HTTP, send ${code('Authorization: Bearer TOKEN')}. The input is the path's fields and a JSON body, or for GET and
DELETE the query string; ${code('{ref}')} is an id or a name, and ${code('Idempotency-Key')} is the ${code('requestId')}.
The body of the answer is the result, and ${code(POSITION_HEADER)} says how far the ledger had come.</p>
<p>Over NATS, send the input as one JSON object, with a reply subject under ${code('_INBOX_PRINCIPAL.')}</p>
<p>A refusal has a ${code('code')}: ${statuses.join(', ')}.</p>
<p>Fields in <b>bold</b> are always there. <a href="openapi.json">openapi.json</a> has every pattern and limit.</p>
<nav>${[...resources, 'shapes'].map(link).join('')}</nav>
${sections.join('\n')}<h2 id="shapes">shapes</h2>${shapes.join('\n')}</main></html>`;
}
