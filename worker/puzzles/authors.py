"""Whose puzzles may go out."""

from dataclasses import dataclass, replace
from enum import StrEnum


class Account(StrEnum):
    ACTIVE = "active"
    INACTIVE = "inactive"
    DELETED = "deleted"  # its PDS says so, or has no such repo. That is unsigned, and may be a passing fault
    TOMBSTONED = "tombstoned"  # its owner has ended the DID


class Standing(StrEnum):
    GOOD = "good"
    NOT_ALLOWED = "author-not-allowed"
    DENIED = "denied"
    TAKEN_DOWN = "taken-down"
    INACTIVE = "account-inactive"


@dataclass(frozen=True, slots=True)
class AuthorPolicy:
    listed: frozenset[str]
    anyone: bool = False
    denied: frozenset[str] = frozenset()  # DIDs and URIs
    reviewed: frozenset[str] = frozenset()  # DIDs, and "*" for everyone who is allowed only by "*"

    def allows(self, author: str) -> bool:
        return (self.anyone or author in self.listed) and author not in self.denied

    def under_quota(self, author: str) -> bool:
        """Says whether the author is allowed only by "*"."""
        return self.anyone and author not in self.listed

    def needs_approval(self, author: str) -> bool:
        return author in self.reviewed or ("*" in self.reviewed and self.under_quota(author))

    def no_looser_than(self, other: "AuthorPolicy") -> "AuthorPolicy":
        """Returns this policy, with the other's denials and reviews added."""
        listed = {author for author in self.listed if other.needs_approval(author) and not self.needs_approval(author)}
        return replace(self, denied=self.denied | other.denied, reviewed=self.reviewed | other.reviewed | listed)

    def denies(self, author: str, uri: str) -> bool:
        return author in self.denied or uri in self.denied

    def standing(self, author: str, uri: str, account: Account, *, taken_down: bool = False) -> Standing:
        if self.denies(author, uri):
            return Standing.DENIED
        if taken_down:
            return Standing.TAKEN_DOWN
        if account is not Account.ACTIVE:
            return Standing.INACTIVE
        return Standing.GOOD if self.allows(author) else Standing.NOT_ALLOWED
