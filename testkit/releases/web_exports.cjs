// Lists the web package's entry points, exports and element tags: `node web_exports.cjs WEB_FOLDER`.

const path = require('node:path');

const web = process.argv[2];
const ts = require(path.join(web, 'node_modules/typescript'));
const options = { moduleResolution: ts.ModuleResolutionKind.Bundler, noLib: true, types: [] };

for (const [entry, { types }] of Object.entries(require(path.join(web, 'package.json')).exports)) {
  console.log(`web ${entry}`);
  if (!types) continue;
  const source = path.join(web, types.replace('dist/types', 'src').replace('.d.ts', '.ts'));
  const program = ts.createProgram([source], options);
  const checker = program.getTypeChecker();
  const root = checker.getSymbolAtLocation(program.getSourceFile(source));
  for (const exported of checker.getExportsOfModule(root)) {
    const isAlias = exported.flags & ts.SymbolFlags.Alias;
    const symbol = isAlias ? checker.getAliasedSymbol(exported) : exported;
    const item = `web ${entry} ${exported.name}`;
    console.log(item);
    if (symbol.flags & ts.SymbolFlags.Interface) {
      const members = checker.getDeclaredTypeOfSymbol(symbol).getProperties();
      for (const member of members) console.log(`${item}.${member.name}`);
    }
  }
  for (const file of program.getSourceFiles().filter((each) => !each.isDeclarationFile)) {
    for (const [, tag] of file.text.matchAll(/@customElement\('(.+?)'\)/g)) {
      console.log(`web ${entry} <${tag}>`);
    }
  }
}
