version: 1
severity: warning
sure_at: 0.95
requirement: specific
articles: ["4(11)", "6(1)(a)"]
message: One consent covers several or vague purposes, so it cannot amount to specific consent.
why: >
  People must know what they agree to, and be able to accept one purpose and refuse another. Others
  who will rely on the consent should be named.
advice: Name each purpose and each recipient that relies on the consent, and offer one choice for each.
wording: >
  You choose separately whether we may (a) send you our newsletter and (b) share your email address
  with [named partner] for its own offers.
sources:
  - GDPR, Recitals 32, 42 and 43
  - EDPB Guidelines 05/2020 on consent, paragraphs 60 and 65
  - CJEU, Planet49 (C-673/17), paragraph 58
  - CJEU, Meta v Bundeskartellamt (C-252/21), paragraphs 144 and 151

when:
  label: blanket
cases:
  - when:
      phrase:
        - (any|all|every|whatever|whichever) (and all)? (other|such|future)? (lawful|legal|business|commercial)? (purpose*|reason*|way|ways|manner|use|uses|kind)
        - (any|all|whichever) (other)? (third party|third parties|person|company|companies|partner*|organisation*|organization*)
        - (anyone|anybody|anything|whoever|whomever|however we|unlimited|unrestricted)
        - (see|sees|deem*|think*|consider*) (fit|appropriate|useful|suitable)
        - (our|its|sole|absolute) discretion
        - (without|no) (any)? (limit|limits|restriction*)
    severity: error
    message: The consent covers open-ended purposes or recipients, so it cannot amount to specific consent.

fires:
  - text: You consent to us using your personal data for any purpose and sharing it with any third party.
    severity: error
passes:
  - We will use your data for another purpose only if you give us your consent first.
  - We may use anonymous statistics for any purpose.
