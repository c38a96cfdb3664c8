version: 1
severity: error
sure_at: 0.95
requirement: unambiguous
articles: ["4(11)"]
message: Consent is presumed until the reader objects, which cannot amount to valid consent.
why: >
  A box that is already ticked, automatic enrolment and unchanged browser settings show only that
  the reader did nothing. People cannot be made to register a refusal.
advice: Leave the choice off until the reader turns it on.
wording: >
  [Purpose] is off until you turn it on in [settings], where you can also turn it off again at any
  time.
sources:
  - GDPR, Recital 32
  - EDPB Guidelines 05/2020 on consent, paragraph 79
  - CJEU, Planet49 (C-673/17), paragraphs 55-57, 62-63 and 65
  - CJEU, Orange România (C-61/19), paragraphs 46 and 50-52

when:
  label: default_on
highlight:
  - (pre-ticked|pre-checked|pre-selected|preselected|by default|automatically|opted in)
  - unless you (object|opt out|tell us|untick|uncheck)

fires:
  - Unless you object, we will assume that you consent to receiving marketing emails from our partners.
  - The box by which you consent to advertising cookies is ticked by default.
passes:
  - You can opt out of our newsletter at any time.
  - Strictly necessary cookies are always on.
