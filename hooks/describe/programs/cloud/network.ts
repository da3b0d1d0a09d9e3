import { type Effect, files, outputs, prints } from '../../../model/effects.ts';
import type { FileWrite } from '../../../model/file-facts.ts';
import { hole } from '../../../model/holes.ts';
import { basename } from '../../../paths/paths.ts';
import { readArgs } from '../args.ts';
import { partlyKnown } from '../program.ts';

const download = (): string => hole('downloaded');

/** The name that a URL's file is saved under. */
const nameOf = (url: string): string => basename(url.replace(/[?#].*/s, ''));

function saved(names: string[], folder?: string, existing?: FileWrite['existing']): Effect[] {
  const paths = names.filter((name) => name !== '-').map((name) => (folder ? `${folder}/${name}` : name));
  const contents = paths.map((path): Effect => ({ kind: 'output', path, text: download }));
  return [...files('write', paths, { existing }), ...contents, prints(download)];
}

const curl = partlyKnown('curl', ({ args: words }) => {
  const args = readArgs(words, {
    output: '-o= --output=',
    named: '-O --remote-name --remote-name-all',
    folder: '--output-dir=',
    keeps: '--no-clobber --skip-existing',
    resumes: '-C= --continue-at=',
    record: `-D= --dump-header= -c= --cookie-jar= --trace= --trace-ascii= --stderr= --libcurl= --etag-save= --hsts=
      --alt-svc=`,
    url: '--url=',
    upload: '-T= --upload-file=',
    data: '-d= --data= --data-binary= --data-ascii= --data-urlencode= --json= -F= --form= -H= --header= --url-query=',
    value: `-A= -b= -e= -E= -K= -m= -P= -Q= -r= -t= -u= -U= -w= -x= -X= -y= -Y= -z= --request= --user= --data-raw=
      --cert= --key= --cacert= --user-agent= --referer= --proxy= --write-out= --max-time= --connect-timeout= --retry=`,
  });
  const urls = [...args.operands, ...args.values('url')];
  const attached = args.values('data').map((value) => /^(?:[\w[\].-]*=?)[@<]([^;]+)/.exec(value)?.[1]);
  const local = urls.map((url) => /^file:\/\/(.*)/.exec(url)?.[1]);
  const names = [...args.values('output'), ...(args.has('named') ? urls.map(nameOf) : [])];
  const resumed = args.has('resumes') ? 'extended' : undefined;
  return [
    ...files('read', [...args.values('upload'), ...attached, ...local]),
    ...outputs(args.values('record')),
    ...saved(names, args.value('folder'), args.has('keeps') ? 'kept' : resumed),
  ];
});

const wget = partlyKnown('wget', ({ args: words }) => {
  const args = readArgs(words, {
    output: '-O= --output-document=',
    folder: '-P= --directory-prefix=',
    replaces: '-N --timestamping -r --recursive -m --mirror -p --page-requisites',
    resumes: '-c --continue',
    record: '-o= --output-file= --save-cookies= --rejected-log=',
    log: '-a= --append-output=',
    upload: '--post-file= --body-file= -i= --input-file=',
    dry: '--spider',
    value: `-A= -B= -D= -e= -I= -l= -n= -Q= -R= -t= -T= -U= -w= -X= --header= --user-agent= --tries= --timeout=
      --post-data= --user= --password= --method=`,
  });
  const names = args.has('dry') ? [] : args.operands.map(nameOf);
  // Left to name the file itself, wget picks a new name if one is taken.
  const existing = args.has('resumes') ? 'extended' : 'kept';
  return [
    ...files('read', args.values('upload')),
    ...outputs(args.values('record')),
    ...files('write', args.values('log'), { existing: 'extended' }),
    ...(args.has('output')
      ? saved(args.values('output'))
      : saved(names, args.value('folder'), args.has('replaces') ? undefined : existing)),
  ];
});

export const networkTools = [curl, wget];
