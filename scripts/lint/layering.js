import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));

/** An import names `x.js` for the source `x.ts` or `x.tsx`. */
const withoutExtension = (path) => path.replace(/\.[jt]sx?$/, '');

/** The place of a path in `folders`, or -1. */
function rankOf(path, folders) {
  const names = folders.map(withoutExtension);
  const matches = names.filter((name) => withoutExtension(path) === name || path.startsWith(`${name}/`));
  return names.indexOf(matches.sort((a, b) => b.length - a.length)[0]);
}

/** The lint rule that holds `layers.js`, for static and dynamic imports, of values and of types. */
export const layering = {
  meta: { schema: false },
  create(context) {
    const [home, { uses, folders }] = context.options;
    const inside = (path) => relative(join(root, home), path).replaceAll(sep, '/');
    // A package with no `folders` must be flat.
    const rankIn = (path) => (folders ? rankOf(path, folders) : path.includes('/') ? -1 : 0);
    const own = rankIn(inside(context.filename));

    const problemOf = (target) => {
      if (target.startsWith('#')) {
        return uses.includes(target.slice(1).split('/')[0]) ? undefined : `${home} may not import ${target}`;
      }
      if (!target.startsWith('.')) return undefined;
      const path = inside(join(dirname(context.filename), target));
      if (path.startsWith('../')) return `${home} may not import ${target}`;
      const rank = rankIn(path);
      if (own < 0 || rank >= own) return undefined;
      return `${folders[own]} may not import ${path}, which is not below it in scripts/lint/layers.js`;
    };
    const check = ({ source }) => {
      const target = source?.value;
      const message = typeof target === 'string' && target !== '#package' && problemOf(target);
      if (message) context.report({ node: source, message });
    };
    return {
      Program(node) {
        if (own < 0) context.report({ node, message: `give this file's folder a place in scripts/lint/layers.js` });
      },
      ImportDeclaration: check,
      ImportExpression: check,
      ExportAllDeclaration: check,
      ExportNamedDeclaration: check,
      TSImportType: (node) => check({ source: node.source ?? node.argument.literal }),
    };
  },
};
