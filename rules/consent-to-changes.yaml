version: 1
severity: warning
sure_at: 0.95
requirement: unambiguous
articles: ["4(11)", "13(3)"]
message: Staying on is treated as accepting changes, which cannot amount to valid consent.
why: >
  A new purpose needs fresh consent or another legal basis. Continued use and silence are not
  consent, and a reader cannot agree today to changes that nobody has written yet.
advice: Tell people about changes before they apply, and ask again where a change needs consent.
wording: >
  We will tell you before this notice changes. If a change needs your consent, we will ask for it
  first.
sources:
  - GDPR, Recital 32
  - EDPB Guidelines 05/2020 on consent, paragraphs 79 and 110
  - Article 29 Working Party, Guidelines on transparency (WP260), paragraph 29

when:
  label: changes
cases:
  - when:
      phrase:
        - (new|additional|different|further|other|changed|expanded) (uses|purpose*|processing|sharing|recipients)
        - (new|additional|different|other) (use|ways) (of|we|in which) ... (data|information)
        - (new|additional|different) ways
        - (consent*|agree*|accept*) (to|of) ... (collection|processing|sharing|disclosure|use) of (your)? (personal)? (data|information)
    severity: error
    message: Staying on is treated as consent to new uses of data, which cannot amount to valid consent.
highlight:
  - (continued|continuing|continue) (to)? (use|usage|using|access)

fires:
  - text: If you keep using the shop after we update this Privacy Policy, you accept the changes.
    severity: warning
  - text: Your continued use after we change this notice means that you consent to any new uses of your data.
    severity: error
passes:
  - We may update this notice, and we will email you when we do.
  - text: If you keep your subscription after a price change, you accept the new price.
    kind: terms
