"""An export as its reader sees it."""

from html.parser import HTMLParser

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.front_matter import front_matter_plugin
from mdit_py_plugins.tasklists import tasklists_plugin
from ruamel.yaml import YAML

# CommonMark, with raw HTML and GitHub's additions.
MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
for plugin in (dollarmath_plugin, footnote_plugin, front_matter_plugin, tasklists_plugin):
    MARKDOWN.use(plugin)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.attributes = "", [], []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for attribute, value in self.attributes if attribute == name]


def rendered(markdown):
    return Page(MARKDOWN.render(markdown))


def front_matter(markdown):
    return YAML(typ="safe").load(MARKDOWN.parse(markdown)[0].content)
