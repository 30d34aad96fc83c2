"""The rules of Loufok, and the facts that follow from them. They know no bot and no lesson."""
