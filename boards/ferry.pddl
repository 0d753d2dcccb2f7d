; title: The ferry
; note: Planning is search over sets of facts. h_max pretends that actions delete nothing, so it never overestimates.
(define (problem two-cars) (:domain ferry)
  (:objects north south - bank  red blue - car)
  (:init (ferry-at north) (empty) (at red north) (at blue south))
  (:goal (and (at red south) (at blue north))))
