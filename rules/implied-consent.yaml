version: 1
severity: error
sure_at: 0.95
requirement: unambiguous
articles: ["4(11)", "6(1)(a)"]
message: Consent is inferred from use or merely declared, which cannot amount to valid consent.
why: >
  Consent takes a deliberate act aimed at the processing in question. Visiting a site, using a
  service or handing over details is no such act, and leaves nothing to prove consent by.
advice: >
  Ask for an opt-in where the processing starts. If the processing rests on a contract, a legal duty
  or a legitimate interest, name that basis and drop the claim of consent.
wording: >
  We use your data for [purpose] only if you switch this on. You can switch it off at any time in
  [settings].
sources:
  - GDPR, Article 7(1) and Recital 32
  - EDPB Guidelines 05/2020 on consent, paragraph 79
  - CJEU, Planet49 (C-673/17), paragraphs 52, 58-59 and 62
  - CJEU, Orange România (C-61/19), paragraphs 36-37

when:
  label: implied
cases:
  - when:
      phrase: (policy|policies|notice|statement|terms|practices)
      not:
        is: names-processing
    severity: warning
    message: Use is treated as agreement to the notice, which cannot amount to valid consent.
    advice: >
      A notice informs; nobody has to agree to it. Delete the claim, and ask separately for any
      consent that you need.
highlight:
  - by (using|visiting|browsing|accessing|continuing|providing|submitting|giving)
  - you (hereby|expressly|are)? (consent*|agree*|accept*)

fires:
  - text: By browsing this shop you consent to the collection and use of your personal data.
    severity: error
  - text: By using the app you agree to this Privacy Policy.
    severity: warning
passes:
  - This notice explains what we collect when you use the shop.
  - If you tick the newsletter box, we will send you offers on the basis of your consent.
  - text: By using the site you accept these Terms.
    kind: terms
