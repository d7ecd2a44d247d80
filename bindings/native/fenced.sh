# shellcheck shell=bash
# fenced PAGE LANGUAGE: prints that page's code blocks in that language, so that each package tests its own examples.

fenced() { sed -n "/^\`\`\`$2\$/,/^\`\`\`\$/{/^\`\`\`/!p;}" "docs/$1.md"; }
