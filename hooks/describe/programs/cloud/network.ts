import { type Effect, files, outputs, prints } from '../../../model/effects.ts';
import { hole } from '../../../model/holes.ts';
import { basename } from '../../../paths/paths.ts';
import { readArgs } from '../args.ts';
import { partlyKnown } from '../program.ts';

const download = (): string => hole('downloaded');

function saved(names: string[], folder?: string): Effect[] {
  const paths = names.map((name) => (folder ? `${folder}/${name}` : name));
  const contents = paths.map((path): Effect => ({ kind: 'output', path, text: download }));
  return [...outputs(paths), ...contents, prints(download)];
}

const curl = partlyKnown('curl', ({ args: words }) => {
  const args = readArgs(words, {
    output: '-o= --output=',
    named: '-O --remote-name',
    folder: '--output-dir=',
    upload: '-T= --upload-file=',
    data: '-d= --data= --data-binary= --data-ascii= --data-urlencode= --json= -F= --form= -H= --header=',
    value: '-X= -u= -A= -e= -m= -w= -b= -c= -x= -E= -K= --request= --user= --data-raw= --cert= --key= --cacert=',
  });
  const attached = args.values('data').map((value) => /^(?:[\w[\].-]*=?)[@<]([^;]+)/.exec(value)?.[1]);
  const local = args.operands.map((url) => /^file:\/\/(.*)/.exec(url)?.[1]);
  const named = args.has('named') ? args.operands.map((url) => basename(url)) : [];
  return [
    ...files('read', [...args.values('upload'), ...attached, ...local]),
    ...saved([...args.values('output'), ...named], args.value('folder')),
  ];
});

const wget = partlyKnown('wget', ({ args: words }) => {
  const args = readArgs(words, {
    output: '-O= --output-document=',
    upload: '--post-file= --body-file=',
    folder: '-P= --directory-prefix=',
    dry: '--spider',
    value: '-o= -T= -t= --header=',
  });
  const named = args.has('dry') ? [] : args.operands.map((url) => basename(url));
  const downloads = args.has('output') ? saved(args.values('output')) : saved(named, args.value('folder'));
  return [...files('read', args.values('upload')), ...downloads];
});

export const networkTools = [curl, wget];
