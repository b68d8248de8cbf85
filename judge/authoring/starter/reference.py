def solution(numbers):
    return sum(number for number in numbers if number > 0)
