import { hole } from '../holes.ts';
import { basename } from '../paths.ts';
import { readArgs } from './args.ts';
import { type Effect, files, prints } from './program.ts';
import { partlyKnown } from './unrecognised.ts';

const download = (): string => hole('downloaded');

function saved(paths: string[]): Effect[] {
  const contents = paths.map((path): Effect => ({ kind: 'output', path, text: download }));
  return [...files('write', paths), ...contents, prints(download)];
}

const curl = partlyKnown('curl', ({ args: words }) => {
  const args = readArgs(words, {
    output: '-o= --output=',
    named: '-O --remote-name',
    upload: '-T= --upload-file=',
    data: '-d= --data= --data-binary= --data-ascii= --data-urlencode= --json= -F= --form= -H= --header=',
    value: '-X= -u= -A= -e= -m= -w= -b= -c= -x= -E= -K= --request= --user= --data-raw= --cert= --key= --cacert=',
  });
  const attached = args.values('data').map((value) => /^(?:[\w[\].-]*=?)[@<]([^;]+)/.exec(value)?.[1]);
  const local = args.operands.map((url) => /^file:\/\/(.*)/.exec(url)?.[1]);
  const named = args.has('named') ? args.operands.map((url) => basename(url)) : [];
  return [
    ...files('read', [...args.values('upload'), ...attached, ...local]),
    ...saved([...args.values('output'), ...named]),
  ];
});

const wget = partlyKnown('wget', ({ args: words }) => {
  const args = readArgs(words, {
    output: '-O= --output-document=',
    upload: '--post-file= --body-file=',
    value: '-P= -o= -T= -t= --header=',
  });
  const paths = args.has('output') ? args.values('output') : args.operands.map((url) => basename(url));
  return [...files('read', args.values('upload')), ...saved(paths)];
});

export const networkTools = [curl, wget];
