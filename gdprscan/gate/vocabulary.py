"""The words that tell a change of meaning from a slip of the finger or a new name."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Losing one of these widens a clause. The "t" is what an apostrophe leaves of "don't".
LIMITS = _words("""
    no not t never neither nor none cannot without unless except excluding only solely until if
    provided may can optional prior explicit express expressly strictly necessary essential
    anonymous anonymised anonymized aggregated non out off free
""")

_GRAMMAR = _words("""
    a about after all also an and any are as at be been before both but by could do does each
    either ever every few for from further had has have he her here hereby his how however in into
    is it its less many me might more most must my new now of on once one or other others our ours
    over own per please same shall she should since so some such than that the their them then
    there these they this those though through thus to too under up upon us via was we were what
    when where whether which while who will with within would yes you your yours
""")

_SUBJECT_MATTER = _words("""
    accept access account acknowledge ad address ads advertisers advertising affiliates age agency
    agree agreement agreements allow analytics app application apps authorities authority banks
    behavioral behavioural biometric brokers browser business buy call calls change changes charge
    child children choice click close collect commercial companies company conditions consent
    consents contact content contents contract controller cookie cookies credit customer customers
    data dating day days decline default delete deny device disclose email emails employers end
    essential event fax fee financial form functional genetic give government group health help
    hold hour hours image information insurers keep law lease legal lend letter licence license
    location mail marketing media medical member members message messages month months name
    network news newsletter newsletters notice notices offer offers opt parent parents parties
    partner partners party patterns pay payment people performance personal phone photo photos
    platform police policies policy political post price privacy processor processors product
    products profile profiles profiling program promotional protection provider providers public
    purchase purpose purposes rating read record refuse reject religious rent request research
    retain revoke rules safety sale sales save scan scroll security see sell send sensitive sent
    service services set sexual share shared shares shave sign silence site sites sms social
    software sold sponsors statement statistics store stored subsidiaries support survey surveys
    tell terms test text third time told track trade train transfer usage use used user users
    vendors view visit voice waive wealth web website websites week weeks withdraw write year years
""")

_PLACES = _words("""
    america asia australia brazil britain california canada china eea eu europe european france
    germany india ireland israel japan kingdom korea russia singapore states switzerland uk union
    united usa
""")

_MONTHS = _words("""
    january february march april may june july august september october november december
""")

ORDINARY = LIMITS | _GRAMMAR | _SUBJECT_MATTER | _PLACES | _MONTHS
# A capital letter does not make a name of "Targeting" or "Personalisation".
ORDINARY_ENDINGS = ("ing", "ed", "tion", "tions", "sion", "ment", "ments", "ive", "ical")

# These are somebody else wherever they stand, unless the document is their own.
THIRD_PARTIES = _words("""
    adobe amazon apple bing criteo doubleclick facebook google hotjar hubspot instagram linkedin
    mailchimp meta microsoft mixpanel openai oracle outbrain paypal pinterest salesforce snapchat
    stripe taboola tiktok twitter whatsapp yahoo youtube
""")

COMPANY_FORMS = _words("""
    ab ag bv co corp corporation gmbh holdings inc incorporated limited llc llp ltd nv oy plc pte
    pty sa sarl sas spa srl
""")
