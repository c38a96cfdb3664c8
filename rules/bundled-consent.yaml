version: 1
severity: error
sure_at: 0.95
requirement: separate
articles: ["7(2)", "7(4)"]
message: Consent rides on accepting the terms or on another act, which cannot amount to valid consent.
why: >
  A request for consent must stand apart from other matters. One click cannot both conclude a
  contract and give consent, and a part of the terms that tries to do so does not bind.
advice: >
  Take the consent out of the terms and ask for it with its own unticked box. Let the terms only
  point to the privacy notice.
wording: >
  Our privacy notice explains how we use personal data. Where we need your consent, we ask for it
  separately.
sources:
  - GDPR, Recitals 42 and 43
  - EDPB Guidelines 05/2020 on consent, paragraph 67
  - CJEU, Orange România (C-61/19), paragraphs 39, 47 and 52
  - CJEU, Planet49 (C-673/17), paragraphs 58-59

when:
  label: bundled
cases:
  - when:
      is: only-incorporates
      phrase: (privacy|cookie|cookies|data protection|this policy|this notice|this statement|data policy)
    severity: note
    message: The privacy notice is made part of the terms. Accepting them gives no consent to what it describes.
    advice: Point to the notice instead of incorporating it, and check that no consent rests on this clause.
highlight:
  - by (accepting|agreeing|creating|registering|opening|placing|signing up|entering)
  - you (hereby|expressly|also)? (consent*|agree*|authoris*|authoriz*)

fires:
  - text: By accepting these Terms you consent to our sharing your personal data with advertisers.
    kind: terms
    severity: error
  - text: Our Privacy Policy is incorporated into these Terms by reference.
    kind: terms
    severity: note
passes:
  - text: Our privacy notice explains how we handle personal data.
    kind: terms
  - text: You consent to the jurisdiction of the courts of Dublin.
    kind: terms
