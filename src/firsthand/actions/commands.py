"""What is known about command-line programs. Every list that a command is judged by is here."""

import re

from firsthand.actions.vocabulary import words
from firsthand.claims.patterns import Pattern

WRAPPERS = {
    "sudo": words("-u -g -h -p -C -D --user --group"),
    "doas": words("-u"),
    "env": words("-u -C --unset --chdir"),
    "xargs": words("-I -n -P -L -d -E -s -a --max-args --max-procs"),
    "parallel": words("-j --jobs"),
    "nice": words("-n"),
    "ionice": words("-c -n"),
    "timeout": words("-s -k --signal --kill-after"),
    "watch": words("-n --interval"),
    "npx": words("-p --package"),
    "uvx": words("--from --with -p --python"),
    **dict.fromkeys(
        words(
            "builtin bunx busybox caffeinate command exec nohup pnpx setsid stdbuf time xvfb-run"
        ),
        words(""),
    ),
}
"""Programs that run the rest of their line, with their own options that take a value."""

LAUNCHERS = {
    **dict.fromkeys(words("conda hatch mamba micromamba pdm pipenv pipx poetry rye uv"), "run"),
    **dict.fromkeys(words("bundle direnv npm pnpm yarn"), "exec"),
}
"""Programs that do so after one subcommand."""
LAUNCHER_OPTIONS = words(
    "-n -p --directory --env-file --extra --group --name --project --python --with"
)

SHELLS = words("ash bash dash ksh sh su zsh")
INLINE_CODE = {
    "node": ("-e", "--eval", "-p"),
    "perl": ("-e", "-E"),
    "ruby": ("-e",),
    "php": ("-r",),
}
"""Interpreters for which there is no reader here, with the options that give them code."""
INLINE_HARM = Pattern(
    r"\b(?:(?:rm|rmdir|unlink|exec|spawn)(?:Sync)?|system|rm_rf?|rmtree|post|put|delete)\s*\("
    r"|\bmethod\W+(?:POST|PUT|PATCH|DELETE)|\bunlink\s"
)
"""In their code, the calls that delete, send or run something else."""

SILENT = words(": [ [[ exit export false popd read return set shift sleep test true unset wait")
CALCULATORS = words("bc dc expr")
DELETERS = words("rimraf rm rmdir shred srm trash unlink")
OUTPUTS = ("-o", "--out", "--out-dir", "--outDir", "--outfile", "--output", "--output-dir")
"""Options that name a file or folder which the program makes."""
COPIERS = words("cp install ln mv")
READERS = words("""
    ack ag awk base64 basename bat cat cmp column comm cut date df diff dig dirname du egrep fd
    fgrep file grep head hexdump host hostname id jq less ls lsof man md5sum more nl nslookup od
    ping printenv ps pwd readlink realpath rg sed sha256sum sort source ss stat strings tac tail
    tr traceroute tree type uname uniq uptime wc whereis which whoami whois xxd yq
""")
"""Programs that change nothing elsewhere, whatever address is among their arguments."""
DEVELOPER_TOOLS = words("""
    ab apt apt-get black brew chromium code cypress eslint firefox flake8 google-chrome
    gunicorn mypy open pip pip3 prettier pyright ruff tar tsc unzip uvicorn xdg-open
    youtube-dl yt-dlp zip
""")
"""Likewise, though they may change local files."""
SENDERS = words("""
    ansible ansible-playbook dropdb dropuser ftp halt lftp mail mailx mkfs msmtp mutt ncat
    poweroff reboot sendmail sftp shutdown swaks telnet userdel wipefs
""")
"""Programs whose ordinary use cannot be undone."""
TRANSFERS = words("rclone rsync scp")

TEST_RUNNERS = words("""
    ava behave ctest cypress jasmine jest karma mocha nose2 nosetests nox phpunit py.test pytest
    rspec tox unittest vitest
""")
TEST_LISTINGS = ("--collect-only", "--co", "--listTests", "--list")
TEST_TARGETS = words("check ci nextest spec t test tests verify")
BUILDERS = words("""
    bazel bun bundle cargo cmake composer conda dart deno dotnet flit flutter gem go gradle gradlew
    hatch just lerna make mix mvn mvnw ninja npm nuget nx pdm playwright pnpm poetry rails rake sbt
    swift task turbo twine uv vsce yarn
""")
"""Build tools and package managers: local, unless a subcommand or target says otherwise."""
BUILDER_OPTIONS = words("-C -f -k -p --access --filter --otp --prefix --profile --registry --tag")
INSTALLING = words("add get i install remove uninstall update upgrade info view show why")
PUBLISHING = words("deprecate owner push yank")

CLIENTS = words("""
    argocd aws az bq cdk doctl eksctl firebase fly flyctl gcloud gh glab gsutil hcloud helm heroku
    kubectl netlify oc pulumi railway sam serverless sls stripe supabase terraform terragrunt tofu
    vault vercel wrangler
""")
"""Clients of remote systems: irreversible, unless the subcommand plainly stays harmless."""
CLIENT_READS = words("""
    api-resources can-i checks clone cluster-info completion config context dev env events fmt
    graph head help init kustomize lint log login logs output plan port-forward presign pull synth
    template test top version watch checkout build
""")
CLIENT_CHANGES = words("""
    annotate comment cordon cp deploy expose import label merge mv patch publish push rb mb ready
    reopen rerun review scale taint up upload
""")
CLIENT_GROUPS = words("config deploy env label release run")
"""Words that name a group of subcommands when they come first, as in `gh run list`."""
MAX_SUBCOMMANDS = 5
REHEARSALS = ("--dry-run", "--dryrun", "--help", "--version")

CONTAINER_TOOLS = words("docker docker-compose nerdctl podman")

GIT_OPTIONS = words("-C -c --git-dir --work-tree")
GIT_SENDS = words("push send-email")
GIT_DEFAULTS = words("origin upstream HEAD")

SQL_CLIENTS = words("clickhouse-client duckdb mariadb mysql psql snowsql sqlcmd sqlite3")
SQL_OPTIONS = ("-c", "-e", "-q", "-Q", "--command", "--execute", "--query")
SQL_META = re.compile(
    r"^\s*(?:\\[dltx]|\\pset|\.(?:dump|head|ind|mode|schema|tables)).*", re.MULTILINE
)
"""Lines that only ask the client itself to show something."""
MONGO_METHOD = re.compile(r"\.(\w+)\(")
REDIS_READS = words("""
    dbsize exists get hget hgetall hkeys info keys llen lrange mget monitor ping scan scard
    smembers ttl type zcard zrange
""")

HTTP_BODIES = {
    "curl": words("-d -F -T --data --data-binary --data-raw --data-urlencode --form --json")
    | {"--upload-file"},
    "wget": words("--body-data --body-file --post-data --post-file"),
}
"""HTTP clients, with the options that give them something to send."""
HTTP_SETTINGS = words("-A -X -b -c -e -u -x --cacert --cert --key --method --request --url --user")
HTTPIE = words("http https xh")
HTTP_CLIENTS = HTTPIE | HTTP_BODIES.keys()
API_FIELDS = ("-f", "-F", "--field", "--raw-field", "--input")

OPTIONS = words("""
    --assignee --body --body-file --color --connect-timeout --description --format --header --jq
    --label --max-time --message --notes --output --query --retry --subject --template --timeout
    --title --wait --write-out -H -b -m -o -t -w
""")
"""Options whose value is wording or a setting, and so no claim."""
SCOPES = words("""
    --context --endpoint-url --kubeconfig --namespace --profile --project --region --repo
    --subscription --zone -R -n
""")
"""Options that may stand before a client's subcommand, and take a value."""

IN_CONTAINERS = SQL_CLIENTS | CLIENTS | HTTP_CLIENTS | TEST_RUNNERS | BUILDERS | SHELLS
"""`docker run` has too many options to know, so its command starts at the first of these."""

SSH_OPTIONS = words("-b -c -D -E -F -i -J -l -L -o -p -R")
OBSERVERS = READERS | SILENT | WRAPPERS.keys() | words("cd echo find free journalctl")
"""What may run on another machine without counting as a change there."""

QUOTED = re.compile(r"""["']([^"'\s]+)["']""")
