# Conditions that several rules share. Any rule, yours too, can use one with `is: NAME`.
version: 1

names-processing:
  phrase:
    - (collect*|processing|processed|share|shared|sharing|disclos*|transfer*|storing|stored|storage)
    - (track*|monitor*|recording|recorded|profiling|marketing|advertis*|promotional|newsletter*)
    - (process|store|record|retain|retention|sell|handling|handle) ... (data|information)
    - (use|uses|using) (of)? (your|such|this|that|the|any|all|their)? (personal*)? (identifiable)? (data|information)
    - (data|information) ... (being|be) (used|handled|sent)
    - (cookies|pixels|beacons) !(policy|notice|statement)
    - (receive|receiving|send|sending) ... (emails|e-mails|messages|calls|offers|communications)

marketing-or-tracking:
  phrase:
    - (marketing|advertis*|ads|adverts|promotion*|newsletter*|offers|track*|profiling|analytics)
    - (cookies|pixels|beacons) !(policy|notice|statement)

# The privacy notice is made part of the terms, and nobody is said to consent to it.
only-incorporates:
  phrase:
    - (incorporat*|part of|integral|supplement*|comprise*|consist*|constitute|includes|including|include)
    - (together with|along with|subject to|governed by|made up of|collectively)
  not:
    - phrase:
        - (consent*|authoris*|authoriz*|permission)
        - (you|user|users|customer|member) (hereby|also|expressly|are|re|have|must|further)? (agree*|accept*) !(that)
        - (and|to) (agree|agrees|agreeing|accept|accepts) !(that)
        - (your|indicat*|signif*|constitut*) (your)? acceptance
        - (constitut*|signif*|indicat*) (your)? agreement to
        - (agreed|agree) to be bound
        - agree* that ... (may|can|will) (collect|use|share|disclose|process|transfer|store)
