export function run(): number {
  throw new Error('not written');
}
