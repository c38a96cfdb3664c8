version: 1
severity: note
requirement: freely-given
articles: ["7(4)"]
message: The choice seems to be between consenting and paying. Check that it is a free one.
why: >
  A suitable fee may be charged for a version without tracking. Regulators hold that on large
  platforms a bare choice between behavioural advertising and a fee usually fails.
advice: Keep the fee modest, and consider a free version with advertising that uses no personal data.
wording: You can use the service free with personalised ads, free with ads that use no personal data, or without ads for [price].
sources:
  - CJEU, Meta v Bundeskartellamt (C-252/21), paragraph 150
  - EDPB Opinion 08/2024 on consent or pay, paragraphs 179-181

when:
  any:
    - phrase: (consent or pay|pay or consent|pay or okay|pay or ok|accept or pay)
    - phrase:
        - (consent*|accept*|agree*|allow) ... (or|otherwise|alternatively|instead) (you can|you may|you must|to|by)? (pay|paying|buy|purchase|take out|subscribe|subscribing|upgrade)
        - (pay|paying|subscribe|subscription) ... (or|otherwise|alternatively) ... (consent*|accept*|agree*) ... (tracking|cookies|ads|advertis*)
        - (refuse|reject|decline|withdraw|not consent|not accept|not agree|not want|don't want) ... (must|need to|have to|can|may) (instead)? (pay|buy|purchase|take out|subscribe|upgrade)
        - (paid|subscription|subscribe|fee) ... (without|free of|free from) (any)? (advertising|ad)? (tracking|personalised ads|personalized ads|personalised advertising|personalized advertising)
      all:
        - phrase: (tracking|cookies|ads|advertising|profiling)
      not:
        phrase: (advertiser|advertisers|newsletter*)

fires:
  - You can either accept advertising cookies or pay for a monthly subscription.
  - If you refuse tracking, you must take out a subscription to keep reading.
passes:
  - You can pay for your subscription by card.
