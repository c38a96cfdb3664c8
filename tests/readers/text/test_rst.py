NOTICE = """\
.. why
   and wherefore

.. _notice:

======
Notice
======

See **our** :doc:`terms </terms>`,
the `opt\\_out page <https://example.com>`_ and Fernway_ [1]_.

.. note:: We track you.
   :class: wide

   We keep ``sid``.

.. code-block:: python

   track(you)

Data
----

* Your name
  and age

.. [1] Of Leeds.
.. _Fernway: https://example.com
"""


def test_markup_is_hidden_and_prose_in_directives_is_read(places):
    assert places("a.rst", NOTICE) == {
        "Notice": (7, 1),
        "See our terms, the opt_out page and Fernway.": (10, 1),
        "We track you.": (13, 11),
        "We keep sid.": (16, 4),
        "Data": (22, 1),
        "Your name and age": (25, 3),
        "Of Leeds.": (28, 8),
    }


def test_comments(comments):
    assert comments("a.rst", NOTICE) == [("why\n   and wherefore", 1, 1)]
