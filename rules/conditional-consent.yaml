version: 1
severity: warning
sure_at: 0.95
requirement: freely-given
articles: ["7(4)"]
message: The reader must accept or leave, which cannot amount to freely given consent.
why: >
  Consent is presumed not to be free when a service depends on agreeing to processing that the
  service does not need.
advice: >
  Let people refuse optional processing and still use the service. For data that the service needs,
  rely on the contract and say what cannot be done without it.
wording: You can refuse [purpose] and still use the service.
sources:
  - GDPR, Recitals 42 and 43
  - EDPB Guidelines 05/2020 on consent, section 3.1.2
  - CJEU, Meta v Bundeskartellamt (C-252/21), paragraphs 98-99 and 143-145
  - CJEU, Orange România (C-61/19), paragraphs 41 and 52

when:
  any:
    - label: conditional
    # In a notice, "these terms" are the notice's, which the model cannot always tell.
    - kind: [privacy, cookies]
      phrase: if you (do not|don't) (agree|accept) ... (please do not|you must not|you should not|you may not|must discontinue|must stop) (use|using|access) (the|this|our) (site|website|service|services|app)
      not:
        phrase: (terms of use|terms of service|terms of sale|terms and conditions|feature*|never)
cases:
  - when:
      is: marketing-or-tracking
    severity: error
    message: The service depends on accepting marketing or tracking, which cannot amount to freely given consent.
highlight:
  - (do not|don't|must not|cannot|may not|should not) (agree|accept|consent|use|access)
  - (stop|cease|discontinue) (using|use)

fires:
  - text: If you do not agree with this Privacy Policy, do not use the shop.
    severity: warning
  - text: If you do not accept our advertising cookies, you must stop using the site.
    severity: error
  - If you do not agree to the terms set out here, please do not use the site.
passes:
  - Without your address we cannot deliver your order.
  - text: If you do not accept these Terms, do not use the site.
    kind: terms
