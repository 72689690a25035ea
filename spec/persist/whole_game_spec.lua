local play = require("spec.support.whole_game")

describe("a game that uses everything", function()
  it("has the same bits when it is rewound, saved and resumed", function()
    local straight = play("docs")
    assert.is_true(#straight > 5000)
    assert.equal(straight, play("docs", true))
  end)
end)
