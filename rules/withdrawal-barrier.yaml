version: 1
severity: error
sure_at: 0.95
requirement: withdrawable
articles: ["7(3)"]
message: Withdrawing consent is ruled out, made hard or penalised, so this cannot amount to valid consent.
why: >
  People may withdraw consent at any time, as easily as they gave it, free of charge and without
  losing a service that does not need the data.
advice: Offer a way to withdraw in the place where consent was given, and keep the rest of the service running.
wording: >
  You can withdraw your consent at any time in [settings], free of charge. You can still use the
  service afterwards.
sources:
  - GDPR, Recital 42
  - EDPB Guidelines 05/2020 on consent, paragraphs 113-116
  - CJEU, Proximus (C-129/21), paragraphs 84-85 and 87
  - CJEU, Meta v Bundeskartellamt (C-252/21), paragraph 143

when:
  any:
    - label: barrier
    # The model takes this for the lawful warning about losing one feature.
    - phrase: (withdraw|revoke) (your)? consent ... (not be able|not be in a position|no longer be able|be unable) to (continue to)? provide (to you|you with|you)? (our|the) (products or|products and)? services
      not:
        phrase: (certain|some|specific|particular|feature*|functional*|necessary|need*|requir*|requested|concerned|relevant|depend|depends|rely|relies|in question|never|does not mean)
cases:
  - when:
      phrase:
        - (irrevocabl*|non-revocable|waive*|perpetual*|permanent|forever)
        - (cannot|can't|can not|may not|not) (later|subsequently)? (be)? (withdraw*|revoke*|take back|taken back)
    message: The consent cannot be withdrawn, so it cannot amount to valid consent.
  - when:
      phrase: (fee|fees|penalty|surcharge|be charged|a charge|we charge)
    message: Withdrawing costs money, so this cannot amount to valid consent.
  - when:
      phrase: (each|every) ... (separately|individually|directly)
    severity: warning
    message: The reader must withdraw from each recipient in turn, although one request should be enough.
  - when:
      phrase: (letter|by post|postal|registered mail|certified mail|by mail|in person|telephone|calling|by phone|fax)
      not:
        phrase: (paper form|on paper|in our shop|in store|signed form)
    message: Withdrawing takes a letter, a call or a visit. That cannot amount to valid consent if it was given online.
  - when:
      phrase: (letter|by post|postal|registered mail|certified mail|by mail|in person|telephone|calling|by phone|fax)
    severity: note
    message: Withdrawing takes a letter, a call or a visit. Check that giving consent was no easier.
  # The error is for optional processing. These clauses leave open whether the service needs the data.
  - when:
      phrase:
        - (may|might) (not|no longer) (be able|be possible|be in a position|have access)
        - (may|might) (be unable|affect|limit|mean|imply)
      not:
        is: marketing-or-tracking
    severity: warning
    message: Withdrawing may cost the reader the service. That cannot amount to valid consent unless the service needs the data.
highlight:
  - (withdraw*|revok*|revocation)
  - (delet*|clos*|terminat*) (of)? (your|the) (entire)? account

fires:
  - text: Your consent to our use of your personal data for marketing is irrevocable.
    severity: error
  - text: If you withdraw your consent, we may not be able to provide our services to you any longer.
    severity: warning
passes:
  - If you withdraw your consent, we may not be able to provide the services that need your location.
  - You can withdraw your consent at any time in your account settings.
  - text: You grant us an irrevocable licence to display the reviews that you post.
    kind: terms
