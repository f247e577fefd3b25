"""The lessons, in the order of the course."""

from explorer.lessons.company import COMPANY
from explorer.lessons.counting import COUNTING
from explorer.lessons.distance import DISTANCE
from explorer.lessons.order import ORDER
from explorer.lessons.paragraphs import PARAGRAPHS
from explorer.lessons.pieces import PIECES
from explorer.lessons.step import STEP
from explorer.lessons.topics import TOPICS
from explorer.lessons.window import WINDOW

LESSONS = {each.name: each for each in (COUNTING, DISTANCE, WINDOW, STEP, PIECES, PARAGRAPHS, COMPANY, TOPICS, ORDER)}
