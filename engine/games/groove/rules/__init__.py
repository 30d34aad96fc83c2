"""The rules of Groove, and the facts that follow from them. They know no bot and no lesson."""
