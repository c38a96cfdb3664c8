- id: gdprscan
  name: gdprscan
  description: Fails on the consent faults that a commit brings into privacy notices and terms.
  entry: gdprscan check --pre-commit
  language: python
  # One process loads the model once, and sees a set's documents together.
  require_serial: true
  minimum_pre_commit_version: "3.2.0"
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  files: |-
    (?xi)
    (^|/)(
        (legal|policies|notices|privacy|terms|tos|privacy[-_ ]?(policy|notice)|cookie[-_ ]?(policy|notice)|terms[-_ ]?(of|and)[^/]*)/.+
      | ([^/]*[^a-z/])?(privacy[^/]*|(cookies?|cookie(policy|notice)|terms((of|and)[a-z]+)?|tos|eula|legal|data[-_ ]protection)([^a-z/][^/]*)?)
    )\.(md|mdx|markdown|txt|rst|html?|xhtml|jinja2?|j2|njk|liquid|twig|hbs|erb|ejs|pdf|docx)$
    | (^|/)(privacy|cookie[-_](policy|notice)|terms)([-_.][^/]*)?\.(json|ya?ml)$
  exclude: (?i)(^|/)(\.|(readme|changelog|contributing|licen[cs]e)[^/]*$)
